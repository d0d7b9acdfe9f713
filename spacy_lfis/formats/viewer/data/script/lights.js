// What lights up in the text, and the scrolling that keeps it in sight.
import { all } from "./basics.js";

const CLEARANCE = 24;
const CONTEXT = 120;

export const usesOf = (near, name) =>
  all(near.closest("section"), "var").filter((one) => one.textContent === name);

export function wordsOfVariable(variable, annotation) {
  return variable.dataset.words
    .split(" ")
    .filter(Boolean)
    .flatMap((place) => annotation.words.at(place));
}

export class Lights {
  lit = [];

  clear() {
    for (const [one, name] of this.lit.splice(0)) one.classList.remove(name);
  }

  add(elements, name) {
    for (const one of elements) {
      one.classList.add(name);
      this.lit.push([one, name]);
    }
  }

  variable(variable, annotation) {
    this.add(
      [...wordsOfVariable(variable, annotation), ...usesOf(variable, variable.textContent)],
      "lit",
    );
  }

  phrase(phrase) {
    const { annotation, key, boxes, mentions } = phrase;
    if (boxes.length) this.add(usesOf(boxes[0], annotation.rows.get(key)?.[1]), "lit");
    if (mentions.length > 1)
      this.add(
        mentions.flatMap((one) => annotation.phrases.get(one).boxes),
        "chain",
      );
    this.add(
      annotation.antecedentsOf(phrase).flatMap((one) => one.phrase?.boxes ?? one.words),
      "antecedent",
    );
  }
}

// Brings the elements between the top of the view and the panel: by as little as will do if they
// are near, and else to the middle. Of more than fits, the start is shown. Unless they were
// clicked, some lines above them are shown too, since a status depends on what came before.
export function reveal(elements, root, panel, isClicked) {
  if (!elements.length) return;
  const top = elements[0].getBoundingClientRect().top;
  const bottom = elements.at(-1).getBoundingClientRect().bottom;
  const isEmbedded = root.matches(".embedded");
  const ceiling = isEmbedded ? Math.max(root.getBoundingClientRect().top, 0) : 0;
  const floor = Math.min(panel.getBoundingClientRect().top, innerHeight);
  const spare = Math.max(floor - ceiling - (bottom - top), 0);
  const above = isClicked ? 0 : Math.min(CONTEXT, spare / 2);
  if (ceiling + above <= top && bottom <= floor) return;
  const isNear = bottom > ceiling - panel.offsetHeight && top < floor + panel.offsetHeight;
  const clearance = Math.min(CLEARANCE, spare / 2);
  const nearest = top < ceiling + above ? Math.max(above, clearance) : spare - clearance;
  (isEmbedded ? root : window).scrollBy(0, top - ceiling - (isNear ? nearest : spare / 2));
}
