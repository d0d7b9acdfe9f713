// The commands that act on all edits: undo, redo, save and discard.
import { counted } from "./basics.js";
import { Refusal } from "./steps.js";
import { download } from "./table.js";

export function lastEdited({ annotations }) {
  const timeOf = (annotation) => annotation?.history.lastStep?.time ?? 0;
  return annotations.reduce(
    (last, annotation) => (timeOf(annotation) > timeOf(last) ? annotation : last),
    null,
  );
}

export function undo(viewer) {
  const annotation = lastEdited(viewer);
  const step = annotation.history.pop();
  if (!step) throw new Refusal("There is nothing to undo.");
  viewer.undone.push([annotation, step.edits]);
  viewer.show(annotation, Object.keys(step.edits), "Undone.");
}

export function redo(viewer) {
  const [annotation, edits] = viewer.undone.pop();
  annotation.history.push(edits);
  viewer.show(annotation, Object.keys(edits), "Redone.");
}

export function save(viewer) {
  download(viewer.annotations);
  for (const annotation of viewer.annotations) {
    if (annotation.unsaved) annotation.history.markSaved(annotation.edits);
    annotation.unsaved = annotation.history.countUnsaved();
  }
  viewer.count();
  viewer.panel.say(
    `Saved ${counted(viewer.totals.edits, "row")} in edits.csv. It has all your edits, so earlier saves are not needed.`,
  );
}

export function discard(viewer) {
  if (
    !confirm(
      "Discard every edit that this browser keeps for these documents? This cannot be undone. Saved files stay as they are.",
    )
  )
    return;
  viewer.undone = [];
  for (const annotation of viewer.annotations) annotation.history.clear();
  viewer.refresh(viewer.annotations);
  viewer.panel.say("Discarded all edits.");
}
