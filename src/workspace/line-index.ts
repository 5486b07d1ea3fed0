import { crc32 } from "node:zlib";

// Stored evidence holds hashes that were made with these, so they cannot change.
const FIRST_BASE = 0x9e3779b3;
const SECOND_BASE = 0x85ebca6b;

/**
 * Finds a run of lines in a file by its hash and length alone. The hash is a rolling one, so that of any run takes one
 * step, and a search takes one pass. The text is not kept.
 */
export class LineIndex {
  readonly lineCount: number;
  private readonly first: RollingHash;
  private readonly second: RollingHash;
  private readonly found = new Map<string, readonly number[]>();

  constructor(lines: readonly string[]) {
    const checksums = lines.map((line) => crc32(line));
    this.lineCount = lines.length;
    this.first = new RollingHash(checksums, FIRST_BASE);
    this.second = new RollingHash(checksums, SECOND_BASE);
  }

  /** 12 hex digits. `start` counts from 0. */
  hashOf(start: number, length: number): string {
    return this.hashesOfRuns(length)(start).toString(16).padStart(12, "0");
  }

  /** Where each run of this length and hash starts, counted from 0. */
  find(hash: string, length: number): readonly number[] {
    const name = `${hash} ${length}`;
    const known = this.found.get(name);
    if (known) return known;
    const starts: number[] = [];
    if (length <= this.lineCount) {
      const wanted = Number.parseInt(hash, 16);
      const hashAt = this.hashesOfRuns(length);
      for (let start = 0; start + length <= this.lineCount; start++) if (hashAt(start) === wanted) starts.push(start);
    }
    this.found.set(name, starts);
    return starts;
  }

  /** Joins the upper 24 bits of two hashes, since the lower bits are poorly mixed. */
  private hashesOfRuns(length: number): (start: number) => number {
    const first = this.first.ofRuns(length);
    const second = this.second.ofRuns(length);
    return (start) => (first(start) >>> 8) * 2 ** 24 + (second(start) >>> 8);
  }
}

/** A polynomial in `base`, modulo 2³². */
class RollingHash {
  /** The hash of the first 0, 1, 2… values. */
  private readonly prefixes: Int32Array;

  constructor(
    values: readonly number[],
    private readonly base: number,
  ) {
    this.prefixes = new Int32Array(values.length + 1);
    for (const [index, value] of values.entries()) {
      this.prefixes[index + 1] = Math.imul((this.prefixes[index] ?? 0) + value, base);
    }
  }

  ofRuns(length: number): (start: number) => number {
    const { prefixes, base } = this;
    let power = 1;
    for (let step = 0; step < length; step++) power = Math.imul(power, base);
    return (start) => (prefixes[start + length] ?? 0) - Math.imul(prefixes[start] ?? 0, power);
  }
}
