// A scripted judge for docs-drift, which searches and reads as a real one does, and finds nothing wrong.
import { createHash } from "node:crypto";
import { support } from "../rig.mjs";
import { sentencesOf } from "./prose.mjs";

const NAMES_IN_A_ROUND = 4;
const MOST_ROUNDS = 3;
const LINES_READ = 40;

/** A round is a turn that searches for some names, and then one that reads around the first match of each. */
export function driftJudge(prompt, { turn, results, system }) {
  const reads = results.flatMap((result) => matchesIn(result).slice(0, 1)).map(readAround);
  if (reads.length > 0) return support.calls(...reads);

  // After a round that matched nothing there is no turn that reads, so a round may be passed over.
  const round = Math.ceil(turn / 2);
  const names = round < MOST_ROUNDS ? namesToLookUp(prompt).slice(round * NAMES_IN_A_ROUND) : [];
  if (names.length === 0) return support.submit({ findings: [] });
  const [, path] = /"code":\["([^"]+)"\]/.exec(system) ?? [];
  return support.calls(...names.slice(0, NAMES_IN_A_ROUND).map((name) => ["grep", { pattern: `\\b${name}\\b`, path }]));
}

/** The rows of a result of `grep`. */
export function matchesIn(result) {
  return [...result.matchAll(/^([\w./-]+\.\w+):(\d+): /gm)].map(([, path, line]) => ({ path, line: Number(line) }));
}

function readAround({ path, line }) {
  return ["read", { path, offset: Math.max(1, line - LINES_READ / 2), limit: LINES_READ }];
}

function namesToLookUp({ text, isSecondLook, showsDiff, laterPassages }) {
  if (isSecondLook) return [];
  // A diff of the evidence speaks for itself, but passages that changed along with it do not.
  const prose = (showsDiff ? laterPassages : [text]).flatMap(sentencesOf).join("\n");
  const names = [...prose.matchAll(/`(?:[\w.]*\.)?([a-z_]\w{4,})(?:\(\))?`/gi)].map(([, name]) => name);
  // In the order of their hashes, so that a small change to a page hardly changes the choice.
  const hash = (name) => createHash("sha256").update(name).digest("hex");
  return [...new Set(names)].sort((a, b) => hash(a).localeCompare(hash(b)));
}
