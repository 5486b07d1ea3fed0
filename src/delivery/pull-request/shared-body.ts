import { diffArrays } from "diff";
import { hash } from "../../core/hash.js";
import { marker } from "../../report/pull-request-body.js";

// People write in a pull request's body too: above our report, below it, or between its lines. So the report's first
// line hides a short hash of each of its other lines, and whatever else the body holds is theirs.

/** What people have written above our report and anywhere after its start, and the report as it stands. */
export type SharedBody = { above: string; ours: string; below: string };

const HASH_LENGTH = 4;
const FIRST_LINE = /<!-- ai-tasks:(report|lines) /;
const LINE_HASHES = /<!-- ai-tasks:lines ([0-9a-f]*) -->/;
const ANY_MARKER = /<!-- ai-tasks:.*?-->/g;
/** How a report ends that 1.0.0 wrote, which has no hashes. */
const OLD_LAST_LINE = /^The files in `\.ai-tasks\/` .*\[full report\]/;
/** GitHub refuses more characters than this. */
const LONGEST_BODY = 65_536;
/** What we aim at, which leaves people room to write. */
const USUAL_BYTES = 60_000;

export function splitBody(body: string): SharedBody {
  const lines = body.split("\n");
  const start = lines.findIndex((line) => FIRST_LINE.test(line));
  const first = lines[start];
  if (first === undefined) return { above: "", ours: "", below: withoutBlankEnds(lines) };
  const rest = lines.slice(start + 1);
  const ours = findOurLines(first, rest);
  const blocks: string[][] = [[]];
  for (const [index, line] of rest.entries()) {
    if (ours.has(index)) blocks.push([]);
    else blocks.at(-1)?.push(line);
  }
  return {
    above: withoutBlankEnds([...lines.slice(0, start), first.replace(ANY_MARKER, "")]),
    ours: [first, ...rest.filter((_line, index) => ours.has(index))].join("\n"),
    below: blocks.map(withoutBlankEnds).filter(Boolean).join("\n\n"),
  };
}

/**
 * The body with a new report in it. `render` gives the report within a number of bytes, as far as it can. Undefined if
 * people's text leaves no room for even the shortest.
 */
export function joinBody({ above, below }: SharedBody, render: (bytes: number) => string): string | undefined {
  const [top, bottom] = [above && `${above}\n\n`, below && `\n${below}\n`];
  const free = Math.max(0, USUAL_BYTES - Buffer.byteLength(top + bottom));
  let room = free;
  let report = withLineHashes(render(room));
  // The hashes take a share of the room that depends on the number of lines.
  while (room > 0 && Buffer.byteLength(report) > free) {
    room = Math.floor((room * free) / Buffer.byteLength(report));
    report = withLineHashes(render(room));
  }
  const body = top + report + bottom;
  return body.length <= LONGEST_BODY ? body : undefined;
}

function withLineHashes(report: string): string {
  const [first, ...rest] = report.split("\n");
  const hashes = rest.filter((line) => line.trim()).map(hashOfLine);
  return [`${first}${marker(`lines ${hashes.join("")}`)}`, ...rest].join("\n");
}

/** The indexes of the lines that we wrote. They are matched in order, since a person may write a line like one of ours. */
function findOurLines(first: string, lines: readonly string[]): Set<number> {
  const stored = LINE_HASHES.exec(first)?.[1];
  if (stored === undefined) {
    const last = lines.findIndex((line) => OLD_LAST_LINE.test(line));
    return new Set(lines.slice(0, last + 1).keys());
  }
  const written = stored.match(new RegExp(`.{${HASH_LENGTH}}`, "g")) ?? [];
  const filled = [...lines.keys()].filter((index) => lines[index]?.trim());
  const present = filled.map((index) => hashOfLine(lines[index] ?? ""));
  const ours = new Set<number>();
  let at = 0;
  for (const { added, removed, count } of diffArrays([...written], present)) {
    if (removed) continue;
    if (!added) for (const index of filled.slice(at, at + count)) ours.add(index);
    at += count;
  }
  return ours;
}

/** The forge's editor changes line ends, and a click ticks a box. Neither makes a line a person's. */
function hashOfLine(line: string): string {
  return hash(line.trim().replace(/^- \[x\]/i, "- [ ]")).slice(0, HASH_LENGTH);
}

function withoutBlankEnds(lines: readonly string[]): string {
  const first = lines.findIndex((line) => line.trim());
  return first < 0 ? "" : lines.slice(first).join("\n").trimEnd();
}
