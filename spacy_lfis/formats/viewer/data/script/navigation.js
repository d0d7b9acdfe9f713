// Which phrase comes next: in the text, in a chain, or by doubt.

const everyPhrase = (annotations) => annotations.flatMap(({ inOrder }) => inOrder);

// With `unit`, a selector such as ".words", the first phrase of the next one of those that has any.
export function neighbour(annotations, phrase, step, unit) {
  const phrases = everyPhrase(annotations).filter(({ boxes }) => boxes.length);
  if (!phrase)
    return phrases.find(({ boxes }) => boxes[0].getBoundingClientRect().top >= 0) ?? phrases.at(-1);
  let index = phrases.indexOf(phrase);
  if (!unit) return phrases[index + step];
  const unitAt = (n) => phrases[n]?.boxes[0].closest(unit);
  const own = unitAt(index);
  while (unitAt(index) === own) index += step;
  while (step < 0 && index > 0 && unitAt(index - 1) === unitAt(index)) index -= 1;
  return phrases[index];
}

export const outermost = (annotations, index) => everyPhrase(annotations).at(index);

export function fellowMention(phrase, step) {
  return phrase?.annotation.phrases.get(
    phrase.mentions[phrase.mentions.indexOf(phrase.key) + step],
  );
}

// A phrase is as sure as the weaker of its label and its link. With no figure, it comes last.
function sureness({ confidence, linkConfidence, antecedents }) {
  return Math.min(confidence ?? 2, (antecedents.length ? linkConfidence : null) ?? 2);
}

// The unchecked phrases, least sure first. One that is passed over comes again after the rest.
export class Doubts {
  passed = new Set();
  latest = null;

  next(annotations) {
    const open = everyPhrase(annotations).filter(({ checked }) => !checked);
    if (open.every((phrase) => this.passed.has(phrase))) this.passed.clear();
    const waiting = open.filter((phrase) => !this.passed.has(phrase));
    this.latest = waiting.reduce(
      (least, phrase) => (sureness(phrase) < sureness(least) ? phrase : least),
      waiting[0],
    );
    this.passed.add(this.latest);
    return this.latest;
  }
}
