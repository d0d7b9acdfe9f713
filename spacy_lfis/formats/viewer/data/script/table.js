// edits.csv: a row for each phrase that was touched. A blank cell means unchanged.
import { element, isRemoval, rangeOf } from "./basics.js";
import { textOf } from "./words.js";

const COLUMNS =
  "document,start_char,end_char,text,status,subtype,relation,antecedent_start_char,antecedent_end_char,checked,edit,shown";

export function download(annotations) {
  // Added phrases come last: the rows above them tell `correct` which document is meant.
  const rows = annotations.flatMap(({ inOrder }) =>
    inOrder.filter(({ edit }) => edit).sort((one, other) => !one.was - !other.was),
  );
  const lines = [COLUMNS, ...rows.map((phrase) => cellsOf(phrase).map(inert).join())];
  const href = URL.createObjectURL(
    new Blob([`\ufeff${lines.join("\r\n")}\r\n`], { type: "text/csv" }),
  );
  element("a", { href, download: "edits.csv" }).click();
}

function cellsOf({ annotation, key, at, label, antecedents, edit, kind }) {
  const written = (cell) => (cell in edit ? (edit[cell] ?? "none") : "");
  const links = edit.antecedents && !isRemoval(label) ? antecedents.map(rangeOf) : null;
  const edges = (side) => links?.map((link) => link[side]).join("+") ?? "";
  // A character that HTML cannot hold has been replaced, so the offsets must do alone.
  const text = textOf(annotation.words.at(at));
  return [
    ...[annotation.name, ...rangeOf(at), text.includes("\ufffd") ? "" : text],
    ...[label === "deleted" ? "delete" : label, written("subtype"), written("relation")],
    ...[links?.length === 0 ? "none" : edges(0), edges(1)],
    ...["yes", kind, annotation.rows.get(key)?.[0] ?? ""],
  ];
}

// A spreadsheet would run a cell that opens with one of these signs.
function inert(cell) {
  return `"${String(cell)
    .replace(/^(?=[\t\r]|\s*[=+\-@＝＋－＠])/, "'")
    .replaceAll('"', '""')}"`;
}
