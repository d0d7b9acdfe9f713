// The commands that ask for words or a phrase: a link, new boundaries, or a phrase to add.
import { all } from "./basics.js";
import { PhrasePicker, WordPicker } from "./pickers.js";
import { addStep, linkStep, moveStep } from "./steps.js";

// These take the others' place while words or a phrase are being picked.
export const PICKING = {
  apply: {
    keys: ["Enter"],
    edits: true,
    can: ({ picker }) => picker.place,
    run: ({ picker }) => picker.apply(picker.place),
  },
  cancel: { keys: ["Escape"], run: (viewer) => viewer.hold(viewer.held) },
  words: { keys: ["w"], can: ({ picker }) => picker instanceof PhrasePicker, run: pickLinkedWords },
  also: {
    keys: ["+"],
    can: ({ picker, held }) => picker.isLink && held.antecedents.length,
    run: ({ picker }) => (picker.keeps = !picker.keeps),
  },
  unlink: {
    keys: ["0"],
    can: ({ picker, held }) => picker.isLink && held.antecedents.length,
    run: (viewer) => viewer.take(viewer.held.annotation, linkStep(viewer.held, [])),
  },
  left: { keys: ["ArrowLeft"], run: ({ picker }) => picker.move(-1) },
  right: { keys: ["ArrowRight"], run: ({ picker }) => picker.move(1) },
  shrink: { keys: ["Shift+ArrowLeft"], run: ({ picker }) => picker.move(-1, true) },
  extend: { keys: ["Shift+ArrowRight"], run: ({ picker }) => picker.move(1, true) },
  up: { keys: ["ArrowUp"], run: ({ picker }) => picker.jump(-1) },
  down: { keys: ["ArrowDown"], run: ({ picker }) => picker.jump(1) },
};

export function pickLink(viewer, picker = new PhrasePicker(viewer.held), keeps = false) {
  const phrase = viewer.held;
  const title = `${phrase.label === "mediated" ? "Anchor" : "Antecedent"} of ${phrase.annotation.quote(phrase.at)}`;
  const apply = (place) =>
    viewer.take(
      phrase.annotation,
      linkStep(phrase, [...(picker.keeps ? phrase.antecedents : []), place]),
    );
  viewer.pick(Object.assign(picker, { title, apply, keeps, isLink: true }));
}

function pickLinkedWords(viewer) {
  const { annotation, place, keeps } = viewer.picker;
  pickLink(viewer, new WordPicker(annotation, annotation.words.at(place ?? viewer.held.at)), keeps);
}

export function pickBoundary(viewer, phrase) {
  const { annotation, at, key, was } = phrase;
  const apply = (place) => viewer.take(annotation, moveStep(phrase, place), was ? key : place);
  const title = `New boundaries of ${annotation.quote(at)}`;
  viewer.pick(Object.assign(new WordPicker(annotation, annotation.words.at(at)), { title, apply }));
}

// It starts from the selected text, the held phrase or the first word in sight.
export function pickNewPhrase(viewer) {
  const everyWord = all(viewer.root, "[data-char]");
  const selected = getSelection().isCollapsed ? [] : everyWord.filter(isSelected);
  const first =
    selected[0] ??
    viewer.held?.annotation.words.at(viewer.held.at)[0] ??
    everyWord.find((word) => word.getBoundingClientRect().top >= 0) ??
    everyWord.at(-1);
  const words = [
    first,
    ...selected.filter((word) => word.closest("article") === first.closest("article")),
  ];
  const picker = new WordPicker(viewer.annotationOf(first), words);
  const apply = (place) => viewer.take(picker.annotation, addStep(picker.annotation, place), place);
  getSelection().removeAllRanges();
  viewer.pick(Object.assign(picker, { title: "A phrase to add", apply, isAnywhere: true }));
}

// A word that the selection only touches is not in it.
function isSelected({ firstChild: text }) {
  const range = getSelection().getRangeAt(0);
  const isTouched =
    (range.startContainer === text && range.startOffset === text.length) ||
    (range.endContainer === text && !range.endOffset);
  return range.intersectsNode(text) && !isTouched;
}
