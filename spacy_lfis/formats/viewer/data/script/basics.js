// A place is a range of characters, written "4-9". Offsets count code points, as Python's do.
export const rangeOf = (place) => place.split("-").map(Number);

// An outer phrase comes before those inside it.
export function textOrder(one, other) {
  const [[start, end], [otherStart, otherEnd]] = [rangeOf(one), rangeOf(other)];
  return start - otherStart || otherEnd - end;
}

export function overlaps(one, other) {
  const [[start, end], [otherStart, otherEnd]] = [rangeOf(one), rangeOf(other)];
  return start < otherEnd && otherStart < end;
}

export const isRemoval = (label) => label === "deleted" || label === "non-referential";
export const isEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const all = (scope, selector) => [...scope.querySelectorAll(selector)];
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// Strings among the children become text, never markup.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
