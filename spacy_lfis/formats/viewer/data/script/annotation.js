// One document's phrases: as its file has them, and with the edits made in this page.
//
// A phrase's key is the place that it was predicted with, or added with. An edit holds only the
// cells that were set (status, extent, subtype, relation, antecedents), so {} is a confirmation.
import { isRemoval, rangeOf, textOrder } from "./basics.js";
import { History } from "./history.js";
import { differ, merged, revise } from "./revision.js";
import { Words, quoted } from "./words.js";

export class Annotation {
  phrases = new Map(); // By key. A phrase stays one object through every edit.

  // `twins` counts the documents so far by name and annotation, so that two copies keep apart.
  constructor(article, twins) {
    const data = JSON.parse(article.querySelector("script").textContent);
    const markOf = (values) => Object.fromEntries(data.fields.map((name, n) => [name, values[n]]));
    this.article = article;
    this.name = article.dataset.document;
    this.scheme = article.dataset.scheme;
    this.hasNissimSubtypes = data.scheme === "nissim";
    this.words = new Words(article);
    this.predicted = new Map(data.predicted.map(markOf).map((mark) => [mark.at, mark]));
    this.stored = new Map(Object.entries(data.edits));
    this.rows = new Map(Object.entries(data.rows));
    this.original = this.marksWith(new Map());
    const name = `${data.annotation}/${this.name}`;
    twins.set(name, (twins.get(name) ?? 0) + 1);
    this.history = new History(`${name}/${twins.get(name)}`, (key) => this.stored.get(key) ?? null);
    this.refresh();
  }

  refresh() {
    const isPhrase = ([key, edit]) => edit && (this.rows.has(key) || edit.status);
    this.edits = new Map([...this.history.edits()].filter(isPhrase));
    const marks = this.edits.size ? this.marksWith(this.edits) : this.original;
    const before = this.phrases;
    this.phrases = new Map();
    for (const [key, mark] of marks) {
      const phrase = before.get(key) ?? { annotation: this, boxes: [] };
      Object.assign(phrase, mark, { edit: this.edits.get(key), was: this.original.get(key) });
      phrase.kind = kindOf(phrase);
      this.phrases.set(key, phrase);
    }
    this.inOrder = [...this.phrases.values()].sort((one, other) => textOrder(one.at, other.at));
    this.byPlace = new Map(this.inOrder.map((phrase) => [phrase.at, phrase]));
    this.unsaved = this.history.countUnsaved();
  }

  // Every phrase by key, with the non-referential and the removed ones.
  marksWith(edits) {
    const combined = new Map(this.stored);
    const owners = this.owners(edits);
    // `correct` sorts several antecedents by their offsets.
    const rangeNow = (key) =>
      rangeOf(edits.get(key)?.extent ?? this.stored.get(key)?.extent ?? key);
    const byOffsets = (one, other) =>
      rangeNow(one)[0] - rangeNow(other)[0] || rangeNow(one)[1] - rangeNow(other)[1];
    for (const [key, edit] of edits) {
      const change = { ...edit };
      change.antecedents &&= edit.antecedents
        .map((link) => owners.get(link) ?? link)
        .sort(byOffsets);
      combined.set(key, merged(this.stored.get(key), change));
    }
    const mentions = revise(this.predicted, combined, this.hasNissimSubtypes);
    const marks = new Map();
    for (const key of new Set([...this.rows.keys(), ...edits.keys()])) {
      const { status, extent, checked } = combined.get(key) ?? {};
      marks.set(key, {
        ...{
          key,
          at: extent ?? key,
          label: status ?? "non-referential",
          checked,
          corrected: status === "deleted",
        },
        ...{ subtype: null, relation: null, antecedents: [], mentions: [key], participant: null },
        ...{ confidence: null, linkConfidence: null, probabilities: null, reason: null },
        ...mentions.get(key),
      });
    }
    return marks;
  }

  // The phrase's key for each place that it has or had. `correct` takes them all to mean it.
  owners(edits = this.edits) {
    const keys = [...this.rows.keys(), ...edits.keys()];
    const moves = [...this.stored, ...edits].filter(([, edit]) => edit.extent);
    return new Map([
      ...keys.map((key) => [key, key]),
      ...moves.map(([key, edit]) => [edit.extent, key]),
    ]);
  }

  quote(place) {
    return quoted(this.words.at(place));
  }

  // An antecedent that is a clause has no phrase, only words.
  antecedentsOf(phrase) {
    return phrase.antecedents
      .map((at) => ({ at, words: this.words.at(at), phrase: this.mentionAt(at) }))
      .filter(({ words }) => words.length);
  }

  mentionAt(place) {
    const phrase = this.byPlace.get(place);
    return phrase && !isRemoval(phrase.label) ? phrase : null;
  }
}

// What this page has done to the phrase, if anything.
function kindOf(phrase) {
  const { edit, was, label } = phrase;
  if (!edit) return null;
  if (!was) return "added";
  if (label === "deleted") return "removed";
  const isChanged =
    Object.keys(edit).length &&
    differ(phrase, was, "at", "label", "subtype", "relation", "antecedents");
  return isChanged ? "changed" : "confirmed";
}
