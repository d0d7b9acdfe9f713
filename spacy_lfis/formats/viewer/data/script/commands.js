// Every command, by the name that its button has. `can` says whether it applies now, and `reason`
// why not. One that `edits` does not repeat while its key is held down.
import { codeOf } from "./description.js";
import { fellowMention, neighbour, outermost } from "./navigation.js";
import { pickBoundary, pickLink, pickNewPhrase } from "./picking.js";
import { discard, lastEdited, redo, save, undo } from "./saving.js";
import { confirmStep, detailStep, labelStep, removeStep, revertStep } from "./steps.js";

const HOLD_FIRST = "Hold a phrase first: click it, or press J or U.";

function editing(keys, run, can = () => true, why = "") {
  const reason = (viewer) => (viewer.held ? why : HOLD_FIRST);
  return {
    keys,
    edits: true,
    can: (viewer) => viewer.held && can(viewer.held, viewer),
    reason,
    run: (viewer) => run(viewer, viewer.held),
  };
}

function labelling(key, label) {
  return editing([key], (viewer, phrase) =>
    viewer.take(phrase.annotation, labelStep(phrase, label)),
  );
}

// The key steps through the panel's list.
function cycling(key, cell, why) {
  const next = (viewer, phrase) => {
    const values = viewer.panel.choices(phrase, cell);
    viewer.take(
      phrase.annotation,
      detailStep(phrase, cell, values[(values.indexOf(phrase[cell]) + 1) % values.length]),
    );
  };
  return editing(
    [key],
    next,
    (phrase, viewer) => viewer.panel.choices(phrase, cell).length > 1,
    why,
  );
}

// Arrows scroll the page as usual until a phrase is held.
function walking(keys, step, unit) {
  const run = (viewer) =>
    viewer.hold(neighbour(viewer.annotations, viewer.held, step, unit) ?? viewer.held);
  return { keys, run };
}

function chained(key, step) {
  return {
    keys: [key],
    can: ({ held }) => fellowMention(held, step),
    run: (viewer) => viewer.jump(fellowMention(viewer.held, step)),
  };
}

const isPresent = ({ label }) => label !== "deleted";
const REMOVED = "This phrase is removed. Give it a label to bring it back.";

export const COMMANDS = {
  doubt: {
    keys: ["u"],
    can: ({ totals }) => totals.checked < totals.phrases,
    reason: () => "Every phrase is checked.",
    run: toDoubt,
  },
  confirm: editing(["c"], confirmHeld),
  old: labelling("1", "old"),
  mediated: labelling("2", "mediated"),
  new: labelling("3", "new"),
  "non-referential": labelling("4", "non-referential"),
  subtype: cycling("t", "subtype", "Only old and mediated phrases have subtypes."),
  relation: cycling("r", "relation", "Only a mediated phrase has a relation."),
  link: editing(["l"], (viewer) => pickLink(viewer), isPresent, REMOVED),
  boundary: editing(["e"], pickBoundary, isPresent, REMOVED),
  add: {
    keys: ["i"],
    edits: true,
    can: ({ annotations }) => annotations.some(({ words }) => words.list.length),
    run: pickNewPhrase,
  },
  remove: editing(
    ["x", "Delete"],
    (viewer, phrase) => viewer.take(phrase.annotation, removeStep(phrase)),
    isPresent,
    REMOVED,
  ),
  revert: editing(
    ["v"],
    (viewer, phrase) => viewer.take(phrase.annotation, revertStep(phrase)),
    ({ edit }) => edit,
    "You have not edited this phrase.",
  ),
  undo: {
    keys: ["z", "Ctrl+z"],
    can: lastEdited,
    reason: () => "There is nothing to undo.",
    run: undo,
  },
  redo: {
    keys: ["y", "Ctrl+y", "Ctrl+Shift+z"],
    can: ({ undone }) => undone.length,
    reason: () => "There is nothing to redo.",
    run: redo,
  },
  save: {
    keys: ["s"],
    edits: true,
    can: ({ totals }) => totals.edits || totals.unsaved,
    reason: () => "There are no edits to save.",
    run: save,
  },
  discard: { keys: [], can: lastEdited, run: discard },
  antecedent: {
    keys: ["a"],
    can: ({ held }) => held?.annotation.antecedentsOf(held).length,
    run: toAntecedent,
  },
  back: {
    keys: ["b"],
    can: ({ trail }) => trail.length,
    run: (viewer) => viewer.hold(viewer.trail.pop()),
  },
  previousMention: chained("p", -1),
  nextMention: chained("n", 1),
  previousPhrase: walking(["ArrowLeft"], -1),
  nextPhrase: walking(["ArrowRight"], 1),
  previousSentence: walking(["k", "ArrowUp"], -1, ".words"),
  nextSentence: walking(["j", "ArrowDown"], 1, ".words"),
  previousTurn: walking(["Shift+k", "Shift+ArrowUp"], -1, ".paragraph"),
  nextTurn: walking(["Shift+j", "Shift+ArrowDown"], 1, ".paragraph"),
  first: { keys: ["Home"], run: (viewer) => viewer.jump(outermost(viewer.annotations, 0)) },
  last: { keys: ["End"], run: (viewer) => viewer.jump(outermost(viewer.annotations, -1)) },
  more: { keys: [], run: toggleMore },
};

function toggleMore(viewer) {
  viewer.panel.toggleMore();
  viewer.hold(viewer.held);
}

function toDoubt(viewer) {
  const next = viewer.doubts.next(viewer.annotations);
  if (next) viewer.jump(next);
}

// On a phrase that was reached by doubt, it also goes on to the next.
function confirmHeld(viewer, phrase) {
  if (!phrase.checked) viewer.take(phrase.annotation, confirmStep(phrase));
  if (phrase === viewer.doubts.latest) toDoubt(viewer);
  const end = viewer.totals.checked === viewer.totals.phrases ? " Every phrase is checked." : "";
  viewer.panel.say(`Confirmed ${phrase.annotation.quote(phrase.at)} as ${codeOf(phrase)}.${end}`);
}

function toAntecedent(viewer) {
  const [{ phrase, words }] = viewer.held.annotation.antecedentsOf(viewer.held);
  viewer.jump(phrase ?? viewer.held);
  if (!phrase) viewer.reveal(words);
}
