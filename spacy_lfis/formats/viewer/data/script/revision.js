// What `spacy-lfis correct` makes of edits. It follows doc/edits.py and Corrections.apply, where
// the rules are explained, and a test compares the two.
import { isEqual, isRemoval, overlaps, textOrder } from "./basics.js";

// A phrase's edit from an earlier `correct`, with this page's on top.
export function merged(stored = {}, change) {
  const edit = { ...change, checked: true };
  const kept = { ...stored };
  if (edit.status === "new" || isRemoval(edit.status)) edit.antecedents ??= [];
  if (edit.antecedents && !isEqual(edit.antecedents, stored.antecedents)) delete kept.same;
  if (edit.status && edit.status !== stored.status) {
    for (const cell of ["subtype", "relation", "same"]) delete kept[cell];
  }
  return { ...kept, ...edit };
}

// The mentions after the edits, in text order. All three are maps by key.
export function revise(predicted, edits, isNissim) {
  const places = locate(predicted, edits);
  const keys = new Map([...places].filter(([, at]) => at).map(([key, at]) => [at, key]));
  const earlier = coreferents([...predicted.values()].filter((mark) => places.get(mark.at)));
  const follow = (links) =>
    links.map((key) => (places.has(key) ? places.get(key) : key)).filter(Boolean);
  const revised = new Map();
  for (const at of [...keys.keys()].sort(textOrder)) {
    const key = keys.get(at);
    const old = predicted.get(key) ?? {
      at: key,
      label: "",
      subtype: null,
      relation: null,
      antecedents: [],
    };
    const same = places.get(earlier.get(key));
    let mark = { ...old, key, same, antecedents: follow(old.antecedents) };
    if (old.antecedents.length && !mark.antecedents.length) {
      const [only, ...others] = old.antecedents;
      const closes = same && !others.length && predicted.get(only)?.chain === old.chain;
      Object.assign(mark, { antecedents: closes ? [same] : [], linkConfidence: null });
    }
    if (edits.has(key)) {
      const [before, edit] = [mark, edits.get(key)];
      mark = edited(before, edit, follow);
      const isRelinked = edit.antecedents && differ(mark, before, "antecedents", "label");
      if (isRelinked && isNissim && !("subtype" in edit))
        mark.subtype = subtypeFor(mark, revised, keys);
      if (differ(mark, before, "label", "antecedents", "subtype", "relation")) mark.reason = null;
      mark.corrected ||= differ(mark, before, "at", "label", "antecedents", "subtype", "relation");
      mark.checked ||= mark.corrected;
    }
    revised.set(at, mark);
  }
  joinChains(revised);
  return new Map([...revised.values()].map((mark) => [mark.key, mark]));
}

export const differ = (one, other, ...fields) =>
  fields.some((name) => !isEqual(one[name], other[name]));

function locate(predicted, edits) {
  const places = new Map([...predicted.keys()].map((key) => [key, key]));
  for (const [key, edit] of edits) {
    if (places.has(key) || edit.status)
      places.set(key, isRemoval(edit.status) ? null : (edit.extent ?? key));
  }
  return places;
}

function coreferents(marks) {
  const [chains, latest, found] = [new Map(), new Map(), new Map()];
  for (const { at, chain, antecedents } of marks) {
    if (latest.has(chain))
      found.set(at, antecedents.find((one) => chains.get(one) === chain) ?? latest.get(chain));
    chains.set(at, chain);
    latest.set(chain, at);
  }
  return found;
}

function edited(old, edit, follow) {
  const label = edit.status ?? old.label;
  const mark = { ...old, label, at: edit.extent ?? old.at, checked: edit.checked ?? old.checked };
  if (label !== old.label) {
    Object.assign(mark, { subtype: null, confidence: null, probabilities: null });
    if (label === "old" || label === "new") mark.relation = null;
    if (label === "old") {
      if (old.same || old.antecedents.length < 2) mark.antecedents = old.same ? [old.same] : [];
    } else if (label !== "undefined") {
      if (label !== "mediated" && !edit.relation) mark.antecedents = [];
      mark.same = null;
    }
  }
  if (edit.antecedents) {
    const links = (mark.antecedents = follow(edit.antecedents));
    mark.same = label === "old" && links.length === 1 ? links[0] : null;
    if ("same" in edit) [mark.same] = follow([edit.same]);
    const hasNoAnchor = !links.length || isEqual(links, [mark.same]);
    if (hasNoAnchor && differ(mark, old, "antecedents", "label")) mark.relation = null;
  }
  for (const cell of ["subtype", "relation"]) if (cell in edit) mark[cell] = edit[cell];
  if (differ(mark, old, "antecedents", "label")) mark.linkConfidence = null;
  return mark;
}

function subtypeFor({ at, label, subtype, antecedents }, earlier, mentions) {
  if (label === "mediated") {
    const isOutside = antecedents.some((link) => !overlaps(link, at));
    return isOutside && [null, "general", "poss", "aggregation"].includes(subtype)
      ? "bridging"
      : subtype;
  }
  if (label !== "old" || !antecedents.length) {
    return ["ident", "ident_generic", "event"].includes(subtype) ? null : subtype;
  }
  if (!mentions.has(antecedents[0])) return "event";
  if (["generic", "ident_generic"].includes(earlier.get(antecedents[0])?.subtype))
    return "ident_generic";
  return ["general", "relative"].includes(subtype) ? subtype : "ident";
}

// Gives each mark its `mentions`: the keys of all of its entity's, in text order.
function joinChains(marks) {
  const above = new Map();
  const entityOf = (at) => {
    while (above.has(at)) {
      const next = above.get(at);
      above.set(at, above.get(next) ?? next);
      at = next;
    }
    return at;
  };
  for (const { at, same } of marks.values()) {
    if (same && entityOf(at) !== entityOf(same)) above.set(entityOf(at), entityOf(same));
  }
  const firsts = new Map();
  for (const mark of marks.values()) {
    const entity = entityOf(mark.at);
    if (!firsts.has(entity)) firsts.set(entity, Object.assign(mark, { mentions: [] }));
    const first = firsts.get(entity);
    mark.mentions = first.mentions;
    mark.mentions.push(mark.key);
    if (mark.chain !== first.chain) mark.participant = first.participant;
  }
}
