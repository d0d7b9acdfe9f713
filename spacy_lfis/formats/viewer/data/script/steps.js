// The step that each command takes: new edits by key. One that `correct` would refuse throws.
import { isRemoval, overlaps, rangeOf } from "./basics.js";

export class Refusal extends Error {}

export const confirmStep = (phrase) => ({ [phrase.key]: phrase.edit ?? {} });
export const detailStep = (phrase, cell, value) => ({
  [phrase.key]: { ...phrase.edit, [cell]: value },
});
export const revertStep = (phrase) =>
  phrase.was ? { [phrase.key]: null } : replaced(phrase, null);
export const removeStep = (phrase) =>
  phrase.was ? { [phrase.key]: { status: "deleted" } } : replaced(phrase, null);

// The subtype and relation were the old label's, and so are links unless the new one takes any.
export function labelStep(phrase, label) {
  if (label === phrase.label) return confirmStep(phrase);
  const { extent, antecedents } = phrase.edit ?? {};
  const edit = {};
  if (label !== phrase.was?.label) edit.status = label;
  if (extent) edit.extent = extent;
  if (antecedents && (label === "old" || label === "mediated")) edit.antecedents = antecedents;
  return { [phrase.key]: edit };
}

// A phrase that had no use for an antecedent becomes old.
export function linkStep(phrase, places) {
  const { annotation } = phrase;
  const owners = annotation.owners();
  const links = [...new Set(places.map((place) => owners.get(place) ?? place))];
  for (const link of links) {
    const target = annotation.phrases.get(link);
    if (target && isRemoval(target.label))
      throw new Refusal(`${annotation.quote(target.at)} refers to nothing. Give it a label first.`);
    checkLink(annotation, phrase.at, target?.at ?? link);
    if (target && leadsTo(target, phrase))
      throw new Refusal(`${annotation.quote(target.at)} already points to this phrase.`);
  }
  const label = !links.length || phrase.label === "mediated" ? phrase.label : "old";
  const edit = { ...labelStep(phrase, label)[phrase.key], antecedents: links };
  if (label === "old") delete edit.subtype;
  return { [phrase.key]: edit };
}

export function moveStep(phrase, place) {
  const { annotation, key, was } = phrase;
  if (place === phrase.at) return confirmStep(phrase);
  checkFree(annotation, place, phrase);
  if (was && !overlaps(was.at, place)) {
    throw new Refusal(
      `Keep some word of ${annotation.quote(was.at)}, or remove it and add another phrase.`,
    );
  }
  for (const other of annotation.inOrder) {
    for (const link of other.antecedents) {
      if (other === phrase) checkLink(annotation, place, link);
      else if (link === phrase.at) checkLink(annotation, other.at, place);
    }
  }
  if (!was) return replaced(phrase, place);
  const edit = { ...phrase.edit, extent: place };
  if (place === was.at) delete edit.extent;
  return { [key]: edit };
}

export function addStep(annotation, place) {
  checkFree(annotation, place);
  return { [place]: { status: "new" } };
}

// An added phrase is known only by its place, so the links to it must move or go with it.
function replaced(phrase, place) {
  const step = { [phrase.key]: null };
  if (place) step[place] = phrase.edit;
  for (const [key, edit] of phrase.annotation.edits) {
    if (edit.antecedents?.includes(phrase.key)) {
      step[key] = {
        ...edit,
        antecedents: edit.antecedents
          .map((link) => (link === phrase.key ? place : link))
          .filter(Boolean),
      };
    }
  }
  return step;
}

function checkFree(annotation, place, mover) {
  const owner = annotation.phrases.get(annotation.owners().get(place));
  if (!owner || owner === mover) return;
  const words = annotation.quote(place);
  if (owner.at !== place)
    throw new Refusal(
      `${words} has become ${annotation.quote(owner.at)}. Change that phrase instead.`,
    );
  throw new Refusal(
    owner.label === "deleted"
      ? `${words} was removed. Give it a label to bring it back.`
      : `${words} is a phrase already.`,
  );
}

function checkLink(annotation, anaphor, link) {
  if (link === anaphor) throw new Refusal("A phrase cannot be its own antecedent.");
  if (rangeOf(link)[0] >= rangeOf(anaphor)[1]) {
    throw new Refusal(
      `${annotation.quote(link)} comes after ${annotation.quote(anaphor)}. Link the later one to the earlier.`,
    );
  }
}

function leadsTo(from, goal) {
  const reached = new Set([from]);
  for (const phrase of reached) {
    for (const at of phrase.antecedents) reached.add(goal.annotation.mentionAt(at) ?? from);
  }
  return reached.has(goal);
}
