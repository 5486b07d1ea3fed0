/** Lines of a text, counted from 1. `last` is included, so a range with `last` before `first` is a gap between lines. */
export type LineRange = [first: number, last: number];
