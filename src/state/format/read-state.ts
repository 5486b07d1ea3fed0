import { posix } from "node:path";
import { z } from "zod";
import { describeProblems, messageOf, UserError } from "../../core/errors.js";
import { compare } from "../../core/hash.js";
import type { OpenFinding } from "../../core/open-finding.js";
import { decodeText, withoutBom } from "../../core/text.js";
import type { Decision, Entry } from "../entry.js";
import type { State } from "../world.js";
import { parseDecision } from "./decision-file.js";
import { FORMAT_VERSION, ledgerSchema, openFindingSchema } from "./schemas.js";

/** The bytes of an instance's state files, by their paths from its directory. */
export type StateFiles = ReadonlyMap<string, Buffer>;

export function isStateFile(name: string): boolean {
  return /^((baseline|open|ledger)\.json|report\.md)$/.test(name) || isDecisionFile(name);
}

export function isDecisionFile(name: string): boolean {
  return /^decisions\/[^/.][^/]*\.ya?ml(\.txt)?$/i.test(name);
}

/** Throws for what cannot be read: a fresh start would pay for everything again, and forget what reviewers said. */
export function parseState(directory: string, files: StateFiles): State {
  // First, since the other files of a newer format may look merely broken.
  const { version: _, judged, units: rest, ...memory } = parseLedger(directory, files.get("ledger.json"));
  const units = parseBaseline(directory, files.get("baseline.json"));
  const entry = (key: string): Entry => units.get(key) ?? (units.set(key, {}).get(key) as Entry);
  for (const { units: keys, ...stamp } of judged) for (const key of keys) entry(key).judged = stamp;
  for (const { key, ...parts } of rest) Object.assign(entry(key), parts);
  for (const finding of parseFindings(directory, files.get("open.json"))) {
    const { findings = [] } = entry(finding.unit);
    // A merge that kept both sides may have left a finding twice.
    if (!findings.some(({ id }) => id === finding.id)) entry(finding.unit).findings = [...findings, finding];
  }
  const keyFor = keyFinder(units);
  const decisions = [...files]
    .filter(([name]) => isDecisionFile(name))
    .sort(([a], [b]) => compare(a, b))
    .map(([name, bytes]) => decisionIn(`${directory}/${name}`, bytes))
    .map((decision) => ({ ...decision, unit: keyFor(decision.unit) }));
  for (const decision of decisions)
    entry(decision.unit).decisions = [...(entry(decision.unit).decisions ?? []), decision];
  return { units, memory };
}

/** Checked by hand, as it has a line for every unit. */
function parseBaseline(directory: string, bytes: Buffer | undefined): Map<string, Entry> {
  const path = `${directory}/baseline.json`;
  const units = new Map<string, Entry>();
  if (!bytes) return units;
  let list = asFlatList(readText(path, bytes));
  if (!list) {
    const data = readJson(path, bytes);
    if (typeof data !== "object" || data === null || Array.isArray(data)) throw broken(path, "it must be an object");
    list = Object.entries(data).flat();
  }
  for (let at = 0; at < list.length; at += 2) {
    const [key, baseline] = [list[at], list[at + 1]];
    if (typeof baseline !== "string") throw broken(path, `the hash of ${key} must be a string`);
    units.set(String(key), { baseline });
  }
  return units;
}

/** Reads `{"a": "b"}` as `["a","b"]`, since an object of 100,000 keys would be the dearest part of an idle run. */
function asFlatList(text: string): unknown[] | undefined {
  const object = text.trim();
  // With no escapes, every quote starts or ends a string.
  if (!object.startsWith("{") || !object.endsWith("}") || object.includes("\\")) return undefined;
  try {
    return JSON.parse(`[${object.slice(1, -1).replaceAll('": "', '","')}]`);
  } catch {
    return undefined;
  }
}

export function decisionIn(path: string, bytes: Buffer): Decision {
  return parseDecision(path, posix.basename(path), readText(path, bytes));
}

/** A person may write docs/a.md as ./docs/a.md, docs\a.md or Docs/A.md. A decision for no unit would silently do nothing. */
function keyFinder(units: ReadonlyMap<string, Entry>): (written: string) => string {
  const plain = (key: string): string =>
    key
      .trim()
      .replaceAll("\\", "/")
      .replace(/^\.?\//, "")
      .toLowerCase();
  let known: Map<string, string | undefined> | undefined;
  return (written) => {
    if (units.has(written)) return written;
    if (!known) {
      known = new Map();
      for (const key of units.keys()) known.set(plain(key), known.has(plain(key)) ? undefined : key);
    }
    return known.get(plain(written)) ?? written;
  };
}

export function parseFindings(directory: string, bytes: Buffer | undefined): OpenFinding[] {
  const path = `${directory}/open.json`;
  const parsed = z.array(openFindingSchema).safeParse(readJson(path, bytes) ?? []);
  if (!parsed.success) throw broken(path, describeProblems(parsed.error));
  return parsed.data;
}

function parseLedger(directory: string, bytes: Buffer | undefined): z.infer<typeof ledgerSchema> {
  const path = `${directory}/ledger.json`;
  const data = readJson(path, bytes) ?? { version: FORMAT_VERSION };
  const version = z.object({ version: z.number() }).safeParse(data).data?.version ?? 0;
  if (version > FORMAT_VERSION) {
    throw new UserError(
      `${path} was written by a newer ai-tasks (format ${version}; this one reads ${FORMAT_VERSION}). Upgrade ai-tasks.`,
    );
  }
  const parsed = ledgerSchema.safeParse(data);
  if (!parsed.success) throw broken(path, describeProblems(parsed.error));
  return parsed.data;
}

export function readText(path: string, bytes: Buffer): string {
  try {
    return withoutBom(decodeText(bytes, path));
  } catch (cause) {
    throw new UserError(`${messageOf(cause)} Save it as UTF-8, or restore it from git.`, { cause });
  }
}

function readJson(path: string, bytes: Buffer | undefined): unknown {
  if (!bytes) return undefined;
  const text = readText(path, bytes);
  try {
    return JSON.parse(text) ?? false;
  } catch (error) {
    if (/^<{7} /m.test(text)) throw broken(path, "it holds a merge conflict marker");
    if (text.startsWith("version https://git-lfs"))
      throw broken(path, "it is a Git LFS pointer, and must be kept out of LFS");
    throw broken(path, text.trim() === "" ? "it is empty" : messageOf(error));
  }
}

function broken(path: string, problem: string): UserError {
  return new UserError(`${path} is not a valid state file: ${problem}. Mend it, or restore it from git.`);
}
