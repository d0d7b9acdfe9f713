// The steps taken in one document, kept in the browser's localStorage. They hold offsets and
// labels, and none of the text.
//
// A step is {time, edits, bases}, both by key. A base is what the page's own file had corrected
// in that phrase. Once `correct` has applied an edit, the base differs, so a page made from its
// output does not offer that edit again, but does offer those made after the last save.
import { isEqual } from "./basics.js";

const STORAGE_PREFIX = "spacy_lfis/viewer/v1/";
let latestTime = 0;

export class History {
  state = { steps: [], saved: {} };
  isKept = true;

  constructor(name, baseOf) {
    this.name = STORAGE_PREFIX + name;
    this.baseOf = baseOf;
    this.read();
  }

  // Storage may be full, or denied. The steps then last only as long as the page.
  read() {
    try {
      if (this.isKept)
        this.state = JSON.parse(localStorage.getItem(this.name)) ?? { steps: [], saved: {} };
    } catch {
      this.isKept = false;
    }
  }

  // It reads first, as another tab may have written.
  update(change) {
    this.read();
    const result = change(this.state);
    try {
      if (!this.state.steps.length && isEqual(this.state.saved, {}))
        localStorage.removeItem(this.name);
      else localStorage.setItem(this.name, JSON.stringify(this.state));
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
    return result;
  }

  // An edit of null puts its phrase back as the file has it.
  push(edits) {
    const bases = Object.fromEntries(Object.keys(edits).map((key) => [key, this.baseOf(key)]));
    latestTime = Math.max(Date.now(), latestTime + 1);
    this.update(({ steps }) => steps.push({ time: latestTime, edits, bases }));
  }

  pop() {
    return this.update(
      ({ steps }) => this.lastStep && steps.splice(steps.indexOf(this.lastStep), 1)[0],
    );
  }

  get lastStep() {
    return this.state.steps.findLast((step) =>
      Object.keys(step.edits).every((key) => this.fits(step, key)),
    );
  }

  fits(step, key) {
    return isEqual(step.bases[key], this.baseOf(key));
  }

  edits() {
    const edits = new Map();
    for (const step of this.state.steps) {
      for (const [key, edit] of Object.entries(step.edits))
        if (this.fits(step, key)) edits.set(key, edit);
    }
    return edits;
  }

  // How many phrases differ from the last save, including those whose edit was saved and undone.
  countUnsaved() {
    const [edits, { saved }] = [this.edits(), this.state];
    const keys = new Set([...edits.keys(), ...Object.keys(saved)]);
    const savedEdit = (key) =>
      saved[key] && isEqual(saved[key].base, this.baseOf(key)) ? saved[key].edit : null;
    return [...keys].filter((key) => !isEqual(edits.get(key) ?? null, savedEdit(key))).length;
  }

  markSaved(edits) {
    const saved = [...edits].map(([key, edit]) => [key, { edit, base: this.baseOf(key) }]);
    this.update((state) => (state.saved = Object.fromEntries(saved)));
  }

  clear() {
    this.update((state) => Object.assign(state, { steps: [], saved: {} }));
  }
}
