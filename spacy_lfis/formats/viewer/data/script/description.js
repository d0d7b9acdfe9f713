// What the panel says, as lines. A line's parts may be empty, and are then left out.
import { all, counted } from "./basics.js";
import { usesOf, wordsOfVariable } from "./lights.js";
import { quoted } from "./words.js";

export const codeOf = ({ label, subtype }) =>
  subtype ? `${label}/${subtype}` : label === "deleted" ? "removed" : label;

export function describeVariable(variable, annotation) {
  const [name, words] = [variable.textContent, wordsOfVariable(variable, annotation)];
  const own = usesOf(variable, name).filter((one) => one.parentNode.querySelector("var") === one);
  const marks = own.flatMap((one) => all(one.parentNode, ".mark"));
  return [
    [`${name}: ${words.length ? quoted(words) : "implied, with no words of its own"}`],
    ...marks.map((mark) => [`${mark.textContent} ${mark.title}`]),
  ];
}

// `meanings` has the glossary, by code.
export function describePhrase(phrase, meanings) {
  const { annotation, key, at, label, mentions, reason } = phrase;
  const variable = annotation.rows.get(key)?.[1];
  const meaning =
    meanings.get(codeOf(phrase)) ??
    meanings.get(label) ??
    (label === "deleted" ? "give it a label to bring it back" : "left open");
  return [
    [`${annotation.quote(at)} is ${codeOf(phrase)}: ${meaning}`],
    [progressOf(phrase), reason && `Why: ${reason}`, certaintyOf(phrase)],
    [
      phrase.participant ? `refers to ${phrase.participant}` : linkOf(phrase, meanings),
      phrase.linkConfidence !== null &&
        phrase.antecedents.length &&
        `link confidence ${phrase.linkConfidence.toFixed(2)}`,
      mentions.length > 1 && `mention ${mentions.indexOf(key) + 1} of ${mentions.length}`,
      variable && `variable ${variable}`,
    ],
  ];
}

function progressOf(phrase) {
  const { annotation, kind, was, at } = phrase;
  if (kind === "changed") {
    if (codeOf(was) !== codeOf(phrase)) return `✎ You changed it from ${codeOf(was)}`;
    return was.at === at
      ? "✎ You changed its link"
      : `✎ You changed it from ${annotation.quote(was.at)}`;
  }
  if (kind) return `${kind === "confirmed" ? "✓" : "✎"} You ${kind} it`;
  return phrase.corrected ? "✎ Corrected earlier" : phrase.checked && "✓ Checked earlier";
}

function certaintyOf({ confidence, probabilities }) {
  if (!probabilities) return confidence !== null && `confidence ${confidence.toFixed(2)}`;
  return ["old", "mediated", "new"]
    .map((label, n) => `${label} ${probabilities[n].toFixed(2)}`)
    .join(", ");
}

function linkOf(phrase, meanings) {
  const { annotation, at, label, subtype, relation } = phrase;
  const sources = annotation.antecedentsOf(phrase).map((one) => {
    const distance = annotation.words.sentenceNumber(at) - annotation.words.sentenceNumber(one.at);
    const notes = [
      one.phrase?.participant,
      distance > 0 && `${counted(distance, "sentence")} back`,
    ].filter(Boolean);
    return quoted(one.words) + (notes.length ? ` (${notes.join(", ")})` : "");
  });
  if (!sources.length)
    return label === "old" && !["general", "generic"].includes(subtype) && "no antecedent";
  const role =
    label === "old"
      ? "antecedent:"
      : relation
        ? `anchor: ${meanings.get(relation) ?? relation}`
        : "anchor:";
  return `${role} ${sources.join(" and ")}`;
}
