// Choosing words or a phrase in the text, by pointer or by arrow keys. A picker's `place` is its
// present choice, and `click` says whether the choice is now complete.
import { isRemoval, rangeOf } from "./basics.js";
import { phraseOf } from "./boxes.js";
import { Refusal } from "./steps.js";
import { startOf } from "./words.js";

export class WordPicker {
  help =
    "Click the first word and then the last. Or move the start with ← →, the end with Shift+← →, and the sentence with ↑ ↓.";
  clicked = null;

  constructor(annotation, words) {
    this.annotation = annotation;
    [this.first, this.last] = [words[0], words.at(-1)].map((word) =>
      annotation.words.indexAt(startOf(word)),
    );
  }

  get place() {
    return this.annotation.words.placeOf(this.first, this.last);
  }

  get elements() {
    return this.annotation.words.at(this.place);
  }

  move(step, isShifted) {
    const within = (index) => Math.max(0, Math.min(index, this.annotation.words.list.length - 1));
    this.clicked = null;
    if (isShifted) this.last = Math.max(this.first, within(this.last + step));
    else this.first = within(this.first + step);
    this.last = Math.max(this.first, this.last);
  }

  jump(step) {
    const { words } = this.annotation;
    const sentence = [...words.sentences.keys()][words.sentenceNumber(this.place) + step];
    const word = sentence?.querySelector("[data-char]");
    if (word) this.first = this.last = words.indexAt(startOf(word));
  }

  click(target) {
    const word = target.closest("[data-char]");
    if (!word) return false;
    const [index, earlier] = [this.annotation.words.indexAt(startOf(word)), this.clicked];
    [this.first, this.last] = [
      Math.min(index, earlier ?? index),
      Math.max(index, earlier ?? index),
    ];
    this.clicked = earlier === null ? index : null;
    return earlier !== null;
  }
}

export class PhrasePicker {
  help = "Click an earlier phrase, or choose with the arrow keys.";

  constructor(anaphor) {
    const end = rangeOf(anaphor.at)[1];
    this.annotation = anaphor.annotation;
    const earlier = this.annotation.inOrder.filter(({ at }) => rangeOf(at)[0] < end);
    this.choices = earlier.filter((one) => one !== anaphor && !isRemoval(one.label));
    const before = earlier
      .slice(0, earlier.indexOf(anaphor))
      .findLast(({ label }) => !isRemoval(label));
    this.choice = this.annotation.mentionAt(anaphor.antecedents[0]) ?? before ?? this.choices[0];
  }

  get place() {
    return this.choice?.at;
  }

  get elements() {
    return this.choice?.boxes ?? [];
  }

  move(step) {
    this.choice = this.choices[this.choices.indexOf(this.choice) + step] ?? this.choice;
  }

  jump(step) {
    const sentenceOf = ({ at }) => this.annotation.words.sentenceNumber(at);
    const isBeyond = (one) => step * (sentenceOf(one) - sentenceOf(this.choice)) > 0;
    this.choice =
      (step > 0 ? this.choices.find(isBeyond) : this.choices.findLast(isBeyond)) ?? this.choice;
  }

  click(target) {
    const phrase = phraseOf(target.closest(".np"));
    if (!phrase) throw new Refusal("That is no phrase. To link to a clause, choose “Any words”.");
    this.choice = phrase;
    return true;
  }
}
