import type { FilePatch } from "../core/file-patch.js";
import type { Span } from "../core/find-quote.js";
import { hash } from "../core/hash.js";
import type { Snapshot } from "../core/snapshot.js";
import { collapse } from "../core/text.js";
import { ownerOf } from "../diff/claims.js";
import { editsOf, locateHunks } from "../diff/patch.js";
import type { PastEdit } from "./entry.js";

// Traces let a run refuse to repeat a change that a person undid, or to reverse another model's fix.

const TRACES_PER_FIX = 200;
const TRACES_PER_UNIT = 200;
const NEIGHBOURS = 3;

/** `elsewhereToo`: the file already holds this change's result, so an equal trace may be of that other place. */
export type FreshTrace = { trace: PastEdit; path: string; was: string; elsewhereToo: boolean };

export async function tracesOf(
  patches: readonly FilePatch[],
  before: Snapshot,
  after: Snapshot,
  fix: Pick<PastEdit, "findings" | "byModel">,
): Promise<FreshTrace[]> {
  const fresh: FreshTrace[] = [];
  for (const patch of patches) {
    const { path } = patch;
    const [a = "", b = ""] = await Promise.all([before.textIfAny(path), after.textIfAny(path)]);
    const collapsed = ` ${collapse(a)} `;
    for (const located of locateHunks(patch, a)) {
      for (const edit of editsOf(located.hunk)) {
        if (fresh.length >= TRACES_PER_FIX) return fresh;
        const from = cut(a, located.before.start, edit.before);
        const to = cut(b, located.after.start, edit.after);
        const places = [from, to].flatMap(({ line, near }) =>
          [line, near].map((sides) => short(`${path}\0${sides.join("\0")}`)),
        );
        const owner = ownerOf(located.hunk, edit);
        const findings = owner ? [owner] : fix.findings;
        const trace: PastEdit = {
          findings,
          from: short(from.text),
          to: short(to.text),
          places: [...new Set(places)],
          byModel: fix.byModel,
        };
        const elsewhereToo = [to.line, to.near].some(([left, right]) => {
          const [result, original] = [collapse(`${left}${to.text}${right}`), collapse(`${left}${from.text}${right}`)];
          // What a deletion leaves is always part of what was there before.
          return !original.includes(result) && collapsed.includes(` ${result} `);
        });
        fresh.push({ trace, path, was: from.text, elsewhereToo });
      }
    }
  }
  return fresh;
}

type Sides = [left: string, right: string];

/** A place is known by the rest of its line, and by the few words on either side, which outlive re-wrapping. */
function cut(text: string, offset: number, span: Span): { text: string; line: Sides; near: Sides } {
  const [start, end] = [offset + span.start, offset + span.end];
  const [left, right] = [text.slice(Math.max(0, start - 300), start), text.slice(end, end + 300)];
  const spaced = (side: string): string[] => side.split(/\s+/);
  return {
    text: text.slice(start, end),
    line: [left.slice(left.lastIndexOf("\n") + 1), right.split(/\r?\n/, 1)[0] ?? ""],
    near: [
      spaced(left)
        .slice(-NEIGHBOURS - 1)
        .join(" "),
      spaced(right)
        .slice(0, NEIGHBOURS + 1)
        .join(" "),
    ],
  };
}

function short(text: string): string {
  return hash(text).slice(0, 8);
}

function samePlace(a: PastEdit, b: PastEdit): boolean {
  return a.places.some((place) => b.places.includes(place));
}

export function repeats({ trace, elsewhereToo }: FreshTrace, old: PastEdit): boolean {
  return !elsewhereToo && trace.from === old.from && trace.to === old.to && samePlace(trace, old);
}

export function reverses({ trace }: FreshTrace, old: PastEdit): boolean {
  return trace.from === old.to && trace.to === old.from && samePlace(trace, old);
}

/** A change that we reversed ourselves, as when a file moved back, was not undone by a person, and may be made again. */
export function remember(old: readonly PastEdit[], fresh: readonly FreshTrace[]): PastEdit[] {
  const kept = old.filter((trace) => !fresh.some((each) => reverses(each, trace)));
  return [...kept, ...fresh.map(({ trace }) => trace)].slice(-TRACES_PER_UNIT);
}
