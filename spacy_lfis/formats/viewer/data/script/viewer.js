// One viewer's state: what is held, pointed at and being picked. Commands act on the held phrase.
import { Annotation } from "./annotation.js";
import { all } from "./basics.js";
import { drawBoxes, phraseOf } from "./boxes.js";
import { COMMANDS } from "./commands.js";
import { listDocuments } from "./contents.js";
import { describePhrase, describeVariable } from "./description.js";
import { listen } from "./input.js";
import { Lights, reveal } from "./lights.js";
import { Doubts } from "./navigation.js";
import { Panel } from "./panel.js";
import { PICKING } from "./picking.js";
import { Refusal } from "./steps.js";

class Viewer {
  held = null; // A phrase.
  variable = null; // Held in a phrase's stead.
  pointed = null; // A box or a variable under the pointer.
  picker = null;
  trail = []; // The way back.
  undone = [];
  inSight = null; // What to scroll to once the panel has its new size.
  isFocusing = false;
  lights = new Lights();
  doubts = new Doubts();

  constructor(root) {
    const twins = new Map();
    this.root = root;
    this.panel = new Panel(root);
    this.annotations = all(root, "article").map((article) => new Annotation(article, twins));
    for (const part of all(root, "header .scripted")) part.hidden = false;
    listDocuments(root);
    this.refresh(this.annotations);
    listen(this);
  }

  annotationOf(element) {
    const article = element.closest("article");
    return this.annotations.find((one) => one.article === article);
  }

  get commands() {
    return this.picker ? PICKING : COMMANDS;
  }

  can(name) {
    const command = this.commands[name];
    return Boolean(command && (!command.can || command.can(this)));
  }

  run(name) {
    this.attempt(() => {
      if (!this.can(name)) throw new Refusal(this.commands[name]?.reason?.(this) ?? "");
      this.commands[name].run(this);
    });
  }

  attempt(action) {
    this.panel.say("");
    try {
      action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.panel.say(error.message, true);
    }
    this.draw();
    if (this.picker) this.reveal(this.picker.elements);
    else if (this.inSight) this.reveal(this.inSight);
    this.inSight = null;
  }

  // Takes a step from steps.js, and then holds the phrase of that key.
  take(annotation, edits, key = Object.keys(edits)[0]) {
    annotation.history.push(edits);
    this.undone = [];
    this.show(annotation, [key]);
  }

  // Draws a document anew after its history has changed, and holds the first of `keys` that is left.
  show(annotation, keys, message = "") {
    this.refresh([annotation]);
    this.panel.say(message);
    this.hold(keys.map((key) => annotation.phrases.get(key)).find(Boolean) ?? null);
  }

  refresh(annotations) {
    this.lights.clear();
    for (const annotation of annotations) {
      annotation.refresh();
      drawBoxes(annotation);
    }
    const exists = (phrase) => phrase.annotation.phrases.get(phrase.key) === phrase;
    if (this.held && !exists(this.held)) this.held = null;
    this.trail = this.trail.filter(exists);
    this.pointed = this.picker = null;
    this.count();
    this.draw();
  }

  count() {
    const totals = { phrases: 0, checked: 0, edits: 0, unsaved: 0, isKept: true };
    for (const { inOrder, unsaved, history } of this.annotations) {
      totals.unsaved += unsaved;
      totals.isKept &&= history.isKept;
      for (const { checked, kind } of inOrder) {
        for (const name of ["phrases", checked && "checked", kind && "edits", kind]) {
          if (name) totals[name] = (totals[name] ?? 0) + 1;
        }
      }
    }
    this.totals = totals;
  }

  // For a command. A control in the panel keeps the focus, so that it can be pressed again.
  hold(phrase) {
    [this.held, this.variable, this.pointed, this.picker] = [phrase ?? null, null, null, null];
    this.draw();
    const focused = document.activeElement;
    if (!this.panel.element.contains(focused) || !focused.offsetParent) this.focus();
    this.inSight = phrase?.boxes;
  }

  jump(phrase) {
    if (this.held) this.trail.push(this.held);
    this.hold(phrase);
  }

  // For a click, or the focus. Null lets go.
  holdElement(element, isClicked = false) {
    [this.held, this.variable] = [
      phraseOf(element) ?? null,
      element?.matches("var") ? element : null,
    ];
    this.pointed = null;
    this.panel.say("");
    this.draw();
    if (element) this.reveal([element], isClicked);
  }

  focus() {
    this.isFocusing = true;
    (this.held?.boxes[0] ?? this.root).focus({ preventScroll: true });
    this.isFocusing = false;
  }

  point(element) {
    if (element === this.pointed) return;
    this.pointed = element;
    this.drawText();
  }

  pick(picker) {
    this.picker = picker;
    this.focus();
  }

  reveal(elements, isClicked = false) {
    this.inSight = null;
    reveal(elements, this.root, this.panel.element, isClicked);
  }

  draw() {
    this.drawText();
    this.panel.drawControls(this);
  }

  // The panel describes what is held. What is pointed at takes its place only if nothing is.
  drawText() {
    const { held, pointed, picker, lights, panel } = this;
    const phrase = held ?? (this.variable ? null : phraseOf(pointed));
    const variable = pointed?.matches("var") ? pointed : this.variable;
    lights.clear();
    lights.add(held?.boxes ?? [], "selected");
    lights.add(phraseOf(pointed)?.boxes ?? [], "pointed");
    if (picker) {
      lights.add(picker.elements, "picked");
      const choice = picker.place ? picker.annotation.quote(picker.place) : "no earlier phrase";
      return panel.describe([[`${picker.title}: ${choice}`], [picker.help]], true);
    }
    if (variable) lights.variable(variable, this.annotationOf(variable));
    else if (phrase) lights.phrase(phrase);
    const lines = phrase
      ? describePhrase(phrase, panel.meanings)
      : variable && describeVariable(variable, this.annotationOf(variable));
    panel.describe(lines, Boolean(held ?? this.variable));
  }
}

// A notebook runs this once for each viewer in it.
export function start() {
  for (const root of all(document, ".lfis")) {
    if (root.querySelector(".panel")) root.viewer ??= new Viewer(root);
  }
}
