// The command writes documents as they come, so the script makes the contents and the title.
import { all, counted, element } from "./basics.js";

const LONGEST_OPEN_LIST = 40;

export function listDocuments(root) {
  const articles = all(root, "article");
  const titles = articles.map((article) => article.querySelector("h2").textContent);
  const isEmbedded = root.matches(".embedded");
  if (titles.length && !isEmbedded) {
    const others = titles.length > 1 ? ` and ${titles.length - 1} more` : "";
    document.title = `${titles[0]}${others} · ${document.title}`;
  }
  const contents = root.querySelector("nav");
  contents.hidden = articles.length < 2;
  contents.querySelector("details").open = articles.length <= LONGEST_OPEN_LIST;
  contents.querySelector("summary").textContent = counted(articles.length, "document");
  articles.forEach((article, number) => {
    const link = element("a", { href: `#${article.id}` }, titles[number]);
    // Viewers in one notebook share their anchors.
    if (isEmbedded)
      link.onclick = (event) => {
        event.preventDefault();
        event.stopPropagation();
        article.scrollIntoView({ block: "nearest" });
      };
    contents.querySelector("ol").append(element("li", {}, link));
  });
}
