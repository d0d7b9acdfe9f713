// The boxes around phrases. A phrase that crosses another, or a sentence's end, has several.
import { all, element, rangeOf } from "./basics.js";
import { startOf, textOf } from "./words.js";

const TALLEST = 5;
const boxOwners = new WeakMap();

export const phraseOf = (box) => boxOwners.get(box);

// The page comes with boxes, so that it reads without a script. Only what differs is redrawn.
export function drawBoxes(annotation) {
  const { article, inOrder, byPlace, words } = annotation;
  const sentencesOf = (place) => words.at(place).map((word) => word.closest(".words"));
  const drawn = new Set(all(article, ".np").map((box) => box.dataset.at));
  const changed = [...drawn]
    .filter((at) => !byPlace.has(at))
    .concat([...byPlace.keys()].filter((at) => !drawn.has(at)));
  const ranges = changed.length ? inOrder.map(({ at }) => [at, ...rangeOf(at)]) : [];
  for (const sentence of new Set(changed.flatMap(sentencesOf))) nest(sentence, ranges);
  for (const phrase of inOrder) phrase.boxes = [];
  for (const box of all(article, ".np")) {
    const phrase = byPlace.get(box.dataset.at);
    boxOwners.set(box, phrase);
    phrase.boxes.push(box);
    paint(box, phrase);
  }
}

function paint(box, { annotation, at, label, kind, checked, corrected }) {
  const isEdited = kind && kind !== "confirmed";
  const look = ["np", label, isEdited ? "edited" : corrected && "corrected", checked && "checked"]
    .filter(Boolean)
    .join(" ");
  if (box.look === look) return;
  box.className = `${look} ${box.className.match(/\bh\d\b/)[0]}`;
  box.look = look;
  const state = isEdited || corrected ? ", edited" : checked ? ", checked" : "";
  box.setAttribute("role", "group");
  box.setAttribute("aria-roledescription", "phrase");
  box.setAttribute(
    "aria-label",
    `${textOf(annotation.words.at(at))}: ${label === "deleted" ? "removed" : label}${state}`,
  );
}

// Wraps a sentence's words anew. `ranges` are the document's phrases, in text order.
function nest(sentence, ranges) {
  for (const box of all(sentence, ".np")) box.replaceWith(...box.childNodes);
  const words = all(sentence, "[data-char]");
  const [first, last] = [words[0], words.at(-1)].map(startOf);
  wrap(
    words,
    ranges.filter(([, start, end]) => start <= last && first < end),
  );
  sentence.className = `words h${Math.max(heightOf(sentence) - 1, 0)}`;
}

function wrap(words, ranges) {
  let rest = words;
  for (const [n, [at, start, end]] of ranges.entries()) {
    const inside = rest.filter((word) => start <= startOf(word) && startOf(word) < end);
    if (!inside.length) continue;
    const stretch = new Range();
    stretch.setStartBefore(inside[0]);
    stretch.setEndAfter(inside.at(-1));
    const box = element("span", { tabIndex: 0 });
    box.dataset.at = at;
    stretch.surroundContents(box);
    wrap(inside, ranges.slice(n + 1));
    box.className = `np h${Math.min(heightOf(box), TALLEST)}`;
    rest = rest.slice(rest.indexOf(inside.at(-1)) + 1);
  }
}

function heightOf(parent) {
  return Math.max(
    0,
    ...all(parent, ":scope > .np").map((box) => +box.className.match(/\bh(\d)\b/)[1] + 1),
  );
}
