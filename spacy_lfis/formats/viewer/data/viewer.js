(() => {
  const LONGEST_QUOTE = 200;
  const all = (scope, selector) => [...scope.querySelectorAll(selector)];
  const rangeOf = (place) => place.split("-").map(Number);

  // "4-9 12-15" stands for the words that start in either range of characters.
  function wordsIn(scope, places) {
    const ranges = places.split(" ").map(rangeOf);
    return all(scope, "[data-char]").filter((word) =>
      ranges.some(([start, end]) => start <= +word.dataset.char && +word.dataset.char < end));
  }

  function textOf(words) {
    let text = "";
    let reached;
    for (const word of words) {
      text += (+word.dataset.char > reached ? " " : "") + word.textContent;
      reached = +word.dataset.char + [...word.textContent].length;
    }
    return text.replace(/\s+/g, " ");
  }

  function quoted(words) {
    const text = textOf(words);
    return `“${text.length > LONGEST_QUOTE ? text.slice(0, LONGEST_QUOTE) + "…" : text}”`;
  }

  // A phrase that crosses another, or a sentence's end, is drawn as several boxes.
  const boxesAt = (element, place) => all(element.closest("article"), `.np[data-at="${place}"]`);
  const boxesOf = (phrase) => boxesAt(phrase, phrase.dataset.at);
  const wordsOf = (boxes) => [...new Set(boxes.flatMap((box) => all(box, "[data-char]")))];
  const labelOf = (phrase) => phrase.dataset.label ?? phrase.classList[1];

  // An antecedent that is a clause has no box, so its words stand for it.
  function antecedentsOf(phrase) {
    return (phrase.dataset.antecedent?.split(" ") ?? []).map((place) => {
      const boxes = boxesAt(phrase, place);
      const words = boxes.length ? wordsOf(boxes) : wordsIn(phrase.closest("article"), place);
      return { words, elements: boxes.length ? boxes : words };
    }).filter(({ words }) => words.length);
  }

  function chainOf(phrase) {
    if (!phrase.dataset.chain) return [phrase];
    const boxes = all(phrase.closest("article"), `.np[data-chain="${phrase.dataset.chain}"]`);
    return [...new Map(boxes.map((box) => [box.dataset.at, box])).values()];
  }

  function uses(element, name) {
    return all(element.closest("section"), "var").filter((one) => one.textContent === name);
  }

  function tableOf(articles) {
    // A spreadsheet would run a cell that opens with one of these signs.
    const cell = (text) => `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
    const lines = ["document,start_char,end_char,text,status,checked,shown"];
    for (const article of articles) {
      const places = new Map();
      for (const box of all(article, ".np.edited")) {
        places.set(box.dataset.at, [...(places.get(box.dataset.at) ?? []), box]);
      }
      for (const [place, boxes] of places) {
        const text = cell(textOf(wordsOf(boxes)));
        const { shown } = boxes[0].dataset;
        lines.push([cell(article.dataset.document), ...rangeOf(place), text, labelOf(boxes[0]), "yes", shown].join());
      }
    }
    return `\ufeff${lines.join("\r\n")}\r\n`;
  }

  class Viewer {
    shown = null; // What the panel describes.
    selected = null; // What it returns to.
    trail = []; // The way back.
    undo = [];
    unsaved = false;

    constructor(root) {
      this.root = root;
      this.panel = root.querySelector(".panel");
      this.detail = root.querySelector(".detail");
      this.invitation = this.detail.textContent;
      this.panel.hidden = root.querySelector(".switch").hidden = false;
      this.listDocuments();
      this.listen();
      this.draw();
    }

    listDocuments() {
      const articles = all(this.root, "article");
      const titles = articles.map((article) => article.querySelector("h2").textContent);
      if (titles.length && !this.root.matches(".embedded")) {
        const others = titles.length > 1 ? ` and ${titles.length - 1} more` : "";
        document.title = `${titles[0]}${others} · ${document.title}`;
      }
      const contents = this.root.querySelector("nav");
      contents.hidden = articles.length < 2;
      articles.forEach((article, number) => {
        const link = document.createElement("a");
        link.textContent = titles[number];
        link.href = `#${article.id}`;
        // Viewers in one notebook share their anchors.
        if (this.root.matches(".embedded")) link.onclick = (event) => {
          event.preventDefault();
          event.stopPropagation();
          article.scrollIntoView({ block: "nearest" });
        };
        contents.firstChild.appendChild(document.createElement("li")).append(link);
      });
    }

    listen() {
      const on = (type, listener) => this.root.addEventListener(type, listener);
      const subject = (event) => event.target.closest("article var, article .np");
      // Unlike mouseover, mousemove does not fire when text scrolls under a resting mouse.
      on("mousemove", (event) => {
        const inPanel = this.panel.contains(event.target);
        this.show(subject(event) ?? this.selected ?? (inPanel ? this.shown : null));
      });
      on("mouseleave", () => this.show(this.selected));
      on("focusin", (event) => {
        this.show(subject(event) ?? this.selected ?? this.shown);
        if (event.target.matches(":focus-visible")) this.reveal(event.target);
      });
      on("click", (event) => {
        const button = event.target.closest("button");
        if (button) this.press(button);
        else if (event.target.closest("article")) this.select(subject(event));
      });
      // A notebook captures keys at the document, where A inserts a cell and X cuts one.
      addEventListener("keydown", (event) => {
        if (!this.root.contains(event.target) || event.ctrlKey || event.metaKey || event.altKey) return;
        event.stopPropagation();
        if (this.onKey(event, subject(event))) event.preventDefault();
      }, { capture: true });
      // Nor must it move the focus to its cell.
      for (const type of ["mousedown", "focusin"]) on(type, (event) => event.stopPropagation());
      on("change", (event) => this.root.classList.toggle("prose", !event.target.checked));
      addEventListener("beforeunload", (event) => {
        if (this.unsaved && this.root.isConnected) event.preventDefault();
      });
    }

    onKey(event, subject) {
      if (event.key === "Escape" && this.selected) {
        if (this.panel.contains(event.target)) this.selected.focus();
        else this.select(null);
      } else if ((event.key === "Enter" || event.key === " ") && subject) {
        if (subject !== this.selected) this.select(subject);
        else this.panel.querySelector('[aria-disabled="false"]')?.focus();
      } else {
        const key = event.key.toLowerCase();
        const button = all(this.panel, "button").find((one) => one.dataset.key === key);
        if (!button) return false;
        this.show(subject ?? this.selected ?? this.shown); // Not what the mouse happens to be on.
        this.press(button);
      }
      return true;
    }

    press(button) {
      if (button.getAttribute("aria-disabled") === "true") return;
      const { key, label } = button.dataset;
      if (label) this.relabel(this.shown, label);
      else if (key === "s") this.save();
      else if (key === "b") this.goTo(this.trail.pop());
      else {
        const target = this.destinations()[key];
        this.trail.push(this.shown);
        this.goTo(target);
      }
    }

    destinations() {
      if (!this.shown?.matches(".np")) return {};
      const chain = chainOf(this.shown);
      const position = chain.findIndex((one) => one.dataset.at === this.shown.dataset.at);
      const a = antecedentsOf(this.shown)[0]?.elements[0];
      return { a, p: chain[position - 1], n: chain[position + 1], chain, position };
    }

    goTo(element) {
      const isPhrase = element.matches(".np");
      this.selected = this.shown = isPhrase ? element : this.shown;
      this.draw();
      if (isPhrase) element.focus({ preventScroll: true });
      this.reveal(element);
    }

    reveal(element) {
      if (this.panel.contains(element)) return;
      const { top, bottom } = element.getBoundingClientRect();
      const ceiling = Math.max(this.root.getBoundingClientRect().top, 0);
      if (top < ceiling || bottom > this.panel.getBoundingClientRect().top) {
        element.style.scrollMarginBottom = `${this.panel.offsetHeight}px`;
        element.scrollIntoView({ block: "center" });
      }
    }

    select(element) {
      this.selected = this.shown = element;
      this.trail = [];
      this.draw();
      if (element) this.reveal(element);
    }

    show(element) {
      if (element === this.shown) return;
      this.shown = element;
      this.draw();
    }

    relabel(phrase, label) {
      for (const box of boxesOf(phrase)) {
        box.dataset.was ??= labelOf(box);
        box.classList.replace(labelOf(box), label);
        box.dataset.label = label;
        box.classList.toggle("edited", label !== box.dataset.was);
      }
      this.unsaved = this.root.querySelector(".edited") !== null;
      this.selected = phrase;
      this.draw();
    }

    save() {
      const edited = all(this.root, "article").filter((article) => article.querySelector(".edited"));
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([tableOf(edited)], { type: "text/csv" }));
      link.download = "edits.csv";
      link.click();
      this.unsaved = false;
    }

    draw() {
      this.undo.splice(0).forEach((step) => step());
      const { shown, selected } = this;
      if (selected?.matches(".np")) this.mark(boxesOf(selected), "selected");
      let lines = [[this.invitation]];
      if (shown) lines = shown.matches("var") ? this.lightVariable(shown) : this.lightPhrase(shown);
      this.detail.replaceChildren(...lines.map((parts, number) => {
        const line = document.createElement("div");
        line.textContent = parts.filter(Boolean).join(" · ");
        line.style.fontWeight = shown && number === 0 ? 600 : "";
        return line;
      }));
      this.drawButtons();
    }

    drawButtons() {
      const label = this.shown?.matches(".np") && labelOf(this.shown);
      const edits = new Set(all(this.root, ".edited").map(
        (box) => `${box.closest("article").id} ${box.dataset.at}`)).size;
      const possible = { ...this.destinations(), b: this.trail.length, s: edits };
      for (const button of all(this.panel, "button")) {
        const { key, label: its } = button.dataset;
        // A disabled button would drop the keyboard's focus.
        button.setAttribute("aria-disabled", !(its ? label : possible[key]));
        if (its) button.setAttribute("aria-pressed", its === label);
        if (key === "s") button.textContent = edits ? `Save edits (${edits})` : "Save edits";
      }
    }

    mark(elements, name) {
      for (const element of elements) {
        element.classList.add(name);
        this.undo.push(() => element.classList.remove(name));
      }
    }

    meaning(code) {
      return all(this.root.querySelector("header"), "[data-means]")
        .find((one) => one.dataset.means === code)?.textContent;
    }

    lightVariable(variable) {
      const name = variable.textContent;
      const words = wordsIn(variable.closest("section"), variable.dataset.words);
      const others = uses(variable, name);
      this.mark([...words, ...others], "lit");
      const own = others.filter((one) => one.parentNode.querySelector("var") === one);
      const marks = own.flatMap((one) => all(one.parentNode, ".mark"));
      return [
        [`${name}: ${words.length ? quoted(words) : "implied, with no words of its own"}`],
        ...marks.map((mark) => [`${mark.textContent} ${mark.title}`]),
      ];
    }

    lightPhrase(phrase) {
      const { subtype, confidence, variable, participant, relation, corrected } = phrase.dataset;
      const { chain, position } = this.destinations();
      const antecedents = antecedentsOf(phrase);
      this.mark(boxesOf(phrase), "pointed");
      this.mark(uses(phrase, variable), "lit");
      this.mark(chain.length > 1 ? chain.flatMap(boxesOf) : [], "chain");
      this.mark(antecedents.flatMap(({ elements }) => elements), "antecedent");

      const label = labelOf(phrase);
      const words = quoted(wordsOf(boxesOf(phrase)));
      const isEdited = phrase.matches(".edited");
      const code = subtype && !isEdited ? `${label}/${subtype}` : label;
      const heading = [`${words} is ${code}: ${this.meaning(code) ?? this.meaning(label) ?? "left open"}`];
      if (isEdited) return [heading, [`You changed it from ${phrase.dataset.was}.`]];

      const sources = antecedents.map(({ words, elements: [first] }) =>
        quoted(words) + (first.dataset.participant ? ` (${first.dataset.participant})` : ""));
      const link = label === "old" ? "antecedent:" : relation ? `anchor: ${relation}` : "anchor:";
      return [heading, [phrase.title && `Why: ${phrase.title}`], [
        participant ? `refers to ${participant}` : sources.length && `${link} ${sources.join(" and ")}`,
        chain.length > 1 && `mention ${position + 1} of ${chain.length}`,
        variable,
        corrected === undefined ? confidence && `confidence ${confidence}` : "corrected",
      ]];
    }
  }

  // A notebook runs this once for each viewer in it.
  for (const root of all(document, ".lfis")) {
    if (root.querySelector(".panel")) root.viewer ??= new Viewer(root);
  }
})();
