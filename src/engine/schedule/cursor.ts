// A run may stop before it has taken every due unit. The cursor has the next run start where this one stopped, so that
// the units late in the alphabet get their share.

/** Units that are sorted by key, starting after the cursor and wrapping round. */
export function fromCursor<T extends { key: string }>(sorted: readonly T[], cursor: string | undefined): T[] {
  const start = cursor === undefined ? -1 : sorted.findIndex(({ key }) => key > cursor);
  return start <= 0 ? [...sorted] : [...sorted.slice(start), ...sorted.slice(0, start)];
}

/** Attempts end in any order, so the cursor passes a unit only once all before it have been attempted too. */
export class Cursor {
  private readonly attempted = new Set<string>();
  private passed = 0;

  /** Notes that one of the units in `order` was attempted, and gives the cursor's new position if it moves. */
  advance(key: string, order: readonly { key: string }[]): string | undefined {
    const before = this.passed;
    this.attempted.add(key);
    while (this.attempted.has(order[this.passed]?.key ?? "")) this.passed++;
    return this.passed > before ? order[this.passed - 1]?.key : undefined;
  }
}
