// The pointer, the keyboard and the window, turned into what the viewer does.
import { phraseOf } from "./boxes.js";
import { WordPicker } from "./pickers.js";
import { Refusal, detailStep } from "./steps.js";

const subjectOf = (event) => event.target.closest("article var, article .np");

export function listen(viewer) {
  const { root, panel } = viewer;
  const on = (type, listener) => root.addEventListener(type, listener);
  let isClicking = false;
  // Unlike mouseover, mousemove does not fire when text scrolls under a resting mouse.
  on(
    "mousemove",
    (event) => panel.element.contains(event.target) || viewer.point(subjectOf(event)),
  );
  on("mouseleave", () => viewer.point(null));
  // The focus that a click brings must not scroll the text away before the button is released.
  on("mousedown", () => {
    isClicking = true;
    setTimeout(() => (isClicking = false));
  });
  on("focusin", (event) => {
    const subject = subjectOf(event);
    if (!subject || isClicking || viewer.isFocusing) return;
    if (!viewer.picker) viewer.holdElement(subject);
    else if (viewer.picker.choices?.includes(phraseOf(subject)))
      viewer.attempt(() => viewer.picker.click(subject));
  });
  on("click", (event) => onClick(viewer, event));
  on("change", ({ target }) => {
    if (target.matches("select")) {
      viewer.attempt(() =>
        viewer.take(
          viewer.held.annotation,
          detailStep(viewer.held, target.name, target.value || null),
        ),
      );
    } else root.classList.toggle("prose", !target.checked);
  });
  // A notebook must not move the focus to its cell, nor take keys: there A inserts a cell.
  for (const type of ["mousedown", "focusin"]) on(type, (event) => event.stopPropagation());
  addEventListener(
    "keydown",
    (event) => {
      const isOurs =
        root.contains(event.target) ||
        (event.target === document.body && !root.matches(".embedded"));
      if (!isOurs || event.altKey) return;
      isClicking = false;
      const isUsed = onKey(viewer, event);
      if (isUsed) event.preventDefault();
      if (isUsed || !(event.ctrlKey || event.metaKey)) event.stopPropagation();
    },
    { capture: true },
  );
  addEventListener("storage", ({ key }) => {
    const changed = viewer.annotations.filter(({ history }) => key === history.name);
    for (const { history } of changed) history.read();
    if (changed.length) viewer.refresh(changed);
  });
  addEventListener("beforeunload", (event) => {
    if (viewer.totals.unsaved && !viewer.totals.isKept && root.isConnected) event.preventDefault();
  });
}

function onClick(viewer, event) {
  const { target } = event;
  const button = target.closest("button[data-command]");
  if (button) viewer.run(button.dataset.command);
  else if (!target.closest("article")) return;
  else if (viewer.picker) viewer.attempt(() => onPick(viewer, target));
  else viewer.holdElement(subjectOf(event), true);
}

function onPick(viewer, target) {
  const { picker } = viewer;
  const [annotation, word] = [viewer.annotationOf(target), target.closest("[data-char]")];
  if (annotation !== picker.annotation) {
    if (!picker.isAnywhere) throw new Refusal("That is in another document.");
    if (!word) return;
    Object.assign(picker, new WordPicker(annotation, [word]));
  }
  if (picker.click(target)) picker.apply(picker.place);
}

// Whether the key was used.
function onKey(viewer, event) {
  const { key, target } = event;
  const subject = subjectOf(event);
  const isControl = target.matches("button, select, input, summary, a");
  if ((key === "Enter" || key === " ") && (isControl || !viewer.picker)) {
    if (!subject) return false;
    if (phraseOf(subject) && phraseOf(subject) === viewer.held)
      viewer.panel.part('[data-command="confirm"]').focus();
    else viewer.holdElement(subject);
    return true;
  }
  if (key === "Escape" && !viewer.picker) {
    if (viewer.held && viewer.panel.element.contains(target)) viewer.focus();
    else viewer.holdElement(null);
    return true;
  }
  // Arrows, Home and End keep their own meaning in a list, and scroll while nothing is held.
  if (key.length > 1 && (target.matches("select") || !(viewer.held || viewer.picker))) return false;
  const plain =
    (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (key.length > 1 ? key : key.toLowerCase());
  const shifted = plain.replace(/^(Ctrl\+)?/, "$1Shift+");
  const commands = Object.entries(viewer.commands);
  const bound = (wanted) => commands.find(([, { keys }]) => keys.includes(wanted));
  const [name, command] = (event.shiftKey && bound(shifted)) || bound(plain) || [];
  if (name && !(event.repeat && command.edits)) viewer.run(name);
  return Boolean(name);
}
