// The panel at the foot of the page.
import { all, element } from "./basics.js";

export class Panel {
  constructor(root) {
    const glossary = all(root, "header [data-means]");
    this.element = root.querySelector(".panel");
    this.meanings = new Map(glossary.map((one) => [one.dataset.means, one.textContent]));
    this.codes = (list) =>
      all(root, `header [data-list="${list}"] dd`).map((one) => one.dataset.means);
    this.buttons = all(root, "button[data-command]");
    this.invitation = this.part(".detail").textContent;
    this.element.hidden = false;
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  // Screen readers read a live region again whenever it is written, so only news is.
  write(selector, text) {
    if (this.part(selector).textContent !== text) this.part(selector).textContent = text;
  }

  say(message, isRefusal = false) {
    this.write(".message", message);
    this.part(".message").classList.toggle("refusal", isRefusal);
  }

  describe(lines, isAnnounced) {
    const detail = this.part(".detail");
    const texts = lines?.map((parts) => parts.filter(Boolean).join(" · ")).filter(Boolean) ?? [
      this.invitation,
    ];
    if (detail.textContent === texts.join("")) return;
    detail.setAttribute("aria-live", isAnnounced ? "polite" : "off");
    detail.replaceChildren(
      ...texts.map((text, n) => element(lines && !n ? "strong" : "div", {}, text)),
    );
  }

  // What a phrase's subtype or relation can be. Null is none.
  choices(phrase, cell) {
    const { label, annotation } = phrase;
    const subtypes = this.codes(annotation.scheme)
      .map((code) => code.split("/"))
      .filter(([its]) => its === label);
    const values =
      cell === "subtype"
        ? subtypes.map((one) => one[1])
        : label === "mediated"
          ? this.codes("relations")
          : [];
    return [...new Set([...values, phrase[cell], null])];
  }

  drawControls(viewer) {
    const { held, picker, totals } = viewer;
    this.element.dataset.mode = picker
      ? picker.isLink
        ? "linking"
        : "picking"
      : held
        ? "holding"
        : "reading";
    for (const button of this.buttons) {
      const name = button.dataset.command;
      // A disabled button would drop the keyboard's focus.
      button.setAttribute("aria-disabled", !viewer.can(name));
      if (button.matches(".key")) button.setAttribute("aria-pressed", name === held?.label);
    }
    this.part('[data-command="also"]').setAttribute("aria-pressed", Boolean(picker?.keeps));
    for (const list of held ? all(this.element, "select") : []) this.fill(list, held);
    this.write(
      ".unsaved",
      totals.unsaved ? ` (${totals.unsaved} unsaved)` : totals.edits ? " (all saved)" : "",
    );
    this.part('[data-command="save"]').classList.toggle("urgent", totals.unsaved > 0);
    const kinds = ["changed", "added", "removed", "confirmed"].filter((kind) => totals[kind]);
    const own = kinds.length
      ? ` · yours: ${kinds.map((kind) => `${totals[kind]} ${kind}`).join(", ")}`
      : "";
    this.write(".counts", `${totals.checked} of ${totals.phrases} checked${own}`);
    this.part(".warning").hidden = totals.isKept || !totals.unsaved;
  }

  fill(list, phrase) {
    const values = this.choices(phrase, list.name).map((value) => value ?? "");
    if (values.join() !== [...list.options].map(({ value }) => value).join() || !list.length) {
      list.replaceChildren(...values.map((value) => new Option(value || "none", value)));
    }
    list.value = phrase[list.name] ?? "";
    list.parentNode.hidden = values.length < 2;
  }

  // A phone has room for the rarer commands only on request.
  toggleMore() {
    this.part('[data-command="more"]').setAttribute(
      "aria-expanded",
      this.element.classList.toggle("expanded"),
    );
  }
}
