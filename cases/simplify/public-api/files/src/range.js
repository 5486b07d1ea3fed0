export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

export function overlaps(a, b) {
  return a.start < b.end && b.start < a.end;
}

/** @deprecated Use `clamp`. Kept until 4.0. */
export function limit(value, high) {
  return clamp(value, 0, high);
}
