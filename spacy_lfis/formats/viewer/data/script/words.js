// A document's words, found by their offsets.
import { all, rangeOf } from "./basics.js";

const LONGEST_QUOTE = 70;

export const startOf = (word) => +word.dataset.char;
export const endOf = (word) => startOf(word) + [...word.textContent].length;

export class Words {
  constructor(article) {
    this.list = all(article, "[data-char]");
    this.sentences = new Map(all(article, ".words").map((sentence, number) => [sentence, number]));
  }

  // The position of the first word that starts there or later.
  indexAt(char) {
    let [low, high] = [0, this.list.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (startOf(this.list[middle]) < char) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  at(place) {
    return this.list.slice(...rangeOf(place).map((char) => this.indexAt(char)));
  }

  placeOf(first, last) {
    return `${startOf(this.list[first])}-${endOf(this.list[last])}`;
  }

  sentenceNumber(place) {
    return this.sentences.get(this.at(place)[0]?.closest(".words"));
  }
}

export function textOf(words) {
  const spaced = (word, n) =>
    (n && startOf(word) > endOf(words[n - 1]) ? " " : "") + word.textContent;
  return words.map(spaced).join("").replace(/\s+/g, " ");
}

// A long quotation keeps both ends, since they are what a boundary is judged by.
export function quoted(words) {
  const text = textOf(words);
  if (text.length <= LONGEST_QUOTE) return `“${text}”`;
  const letters = [...text];
  const start = letters
    .slice(0, LONGEST_QUOTE / 2)
    .join("")
    .replace(/ \S*$/, "");
  const end = letters
    .slice(5 - LONGEST_QUOTE / 2)
    .join("")
    .replace(/^\S* /, "");
  return `“${start} … ${end}”`;
}
