import { z } from "zod";
import { describeProblems, messageOf, UserError } from "../../core/errors.js";
import { compare } from "../../core/hash.js";
import { isRecord } from "../../core/is-record.js";
import { SortedMap } from "../../core/sorted-map.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import type { Decision, Entry, EntryFields, PastEdit } from "../entry.js";
import { makeEntry } from "../make-entry.js";
import type { State } from "../world.js";
import { parseDecision } from "./decision-file.js";
import { evidenceFinder } from "./evidence-table.js";
import { type Members, plainMembersOf } from "./json-lines.js";
import type { Ledger } from "./schemas.js";
import { FORMAT_VERSION, ledgerSchema, NewerFormatError, storedFindingSchema } from "./schemas.js";
import type { StateFiles } from "./state-files.js";
import { isDecisionFile, stateFileText } from "./state-files.js";
import { fromStoredEntry } from "./stored-entry.js";

/** Throws for what cannot be read: a fresh start would pay for everything again, and forget what reviewers said. */
export function parseState(directory: string, files: StateFiles): State {
  // The ledger comes first, because it has the format's version. The other files of a newer format may look broken.
  const ledger = parseLedger(directory, files.get("ledger.json"));
  const { version: _version, judged, evidence: table = {}, units: details, ...memory } = ledger;
  let units = parseBaseline(directory, files.get("baseline.json"));
  // Adding to a sorted map copies it, so the units that it lacks are collected first.
  const others = new Map<string, Entry>();
  const fieldsOf = (key: string): EntryFields => {
    let entry = units.get(key) ?? others.get(key);
    if (!entry) {
      entry = makeEntry({});
      others.set(key, entry);
    }
    return entry;
  };

  for (const { task, on, commit, units: keys } of judged) {
    const stamp = { version: task, at: on, commit };
    for (const key of keys) fieldsOf(key).judged = stamp;
  }
  const findEvidence = evidenceFinder(table);
  // A unit's details may be in several members of the list.
  for (const { key, evidence, ...stored } of details) {
    const entry: EntryFields = Object.assign(fieldsOf(key), fromStoredEntry(stored));
    if (evidence === undefined) continue;
    entry.evidence = typeof evidence === "string" ? findEvidence(evidence) : evidence;
    if (!entry.evidence) throw broken(`${directory}/ledger.json`, `some evidence of ${key} is missing from "evidence"`);
  }
  for (const finding of parseFindingsFile(directory, files.get("open.json"))) {
    const entry = fieldsOf(finding.unit);
    entry.findings ??= [];
    // A merge that kept both sides may have left a finding twice.
    if (!entry.findings.some(({ id }) => id === finding.id)) entry.findings.push(finding);
  }
  units = units.with(others);
  others.clear();
  for (const decision of parseDecisions(directory, files, keyFinder(units))) {
    const entry = fieldsOf(decision.unit);
    entry.decisions ??= [];
    entry.decisions.push(decision);
  }
  return { units: units.with(others), memory };
}

/** This file has a line for every unit, which makes a schema too slow for it. */
function parseBaseline(directory: string, bytes: Buffer | undefined): SortedMap<Entry> {
  const path = `${directory}/baseline.json`;
  const text = bytes ? stateFileText(path, bytes) : "{}";
  const { keys, values } = plainMembersOf(text) ?? membersOf(path, text);
  const entries = values.map((baseline, at) => {
    if (typeof baseline !== "string") throw broken(path, `the hash of ${keys[at]} must be a string`);
    return makeEntry({ baseline });
  });
  return SortedMap.of(keys, entries);
}

function membersOf(path: string, text: string): Members {
  const hashes = parseJson(path, text);
  if (typeof hashes !== "object" || hashes === null || Array.isArray(hashes))
    throw broken(path, "it must be an object");
  return { keys: Object.keys(hashes), values: Object.values(hashes) };
}

export function parseFindingsFile(directory: string, bytes: Buffer | undefined): StoredFinding[] {
  if (!bytes) return [];
  const path = `${directory}/open.json`;
  const parsed = z.array(storedFindingSchema).safeParse(readJson(path, bytes), compiledIfLarge(bytes));
  if (!parsed.success) throw broken(path, describeProblems(parsed.error));
  return parsed.data;
}

function parseLedger(directory: string, bytes: Buffer | undefined): Ledger {
  const path = `${directory}/ledger.json`;
  const data = bytes ? readJson(path, bytes) : { version: FORMAT_VERSION };
  const version = isRecord(data) && typeof data.version === "number" ? data.version : 0;
  if (version > FORMAT_VERSION) {
    throw new NewerFormatError(
      `${path} was written by a newer ai-tasks (format ${version}; this one reads ${FORMAT_VERSION}). Upgrade ai-tasks.`,
    );
  }
  const parsed = ledgerSchema.safeParse(data, compiledIfLarge(bytes));
  if (!parsed.success) throw broken(path, describeProblems(parsed.error));
  return parsed.data;
}

/** zod compiles a schema at its first use, which pays only where there is much to check. */
function compiledIfLarge(bytes: Buffer | undefined): { jitless: boolean } {
  return { jitless: (bytes?.length ?? 0) < 100_000 };
}

function parseDecisions(directory: string, files: StateFiles, keyFor: (written: string) => string): Decision[] {
  return [...files]
    .filter(([name]) => isDecisionFile(name))
    .sort(([a], [b]) => compare(a, b))
    .map(([name, bytes]) => {
      const path = `${directory}/${name}`;
      const decision = parseDecision(path, stateFileText(path, bytes));
      return { ...decision, unit: keyFor(decision.unit) };
    });
}

/** A person may write docs/a.md as ./docs/a.md, docs\a.md or Docs/A.md. A decision for no unit would silently do nothing. */
function keyFinder(units: ReadonlyMap<string, Entry>): (written: string) => string {
  /** Undefined for a spelling that two units share. */
  let bySpelling: Map<string, string | undefined> | undefined;
  return (written) => {
    if (units.has(written)) return written;
    if (!bySpelling) {
      bySpelling = new Map();
      for (const key of units.keys()) {
        const spelling = looseSpelling(key);
        bySpelling.set(spelling, bySpelling.has(spelling) ? undefined : key);
      }
    }
    return bySpelling.get(looseSpelling(written)) ?? written;
  };
}

function looseSpelling(key: string): string {
  return key
    .trim()
    .replaceAll("\\", "/")
    .replace(/^\.?\//, "")
    .toLowerCase();
}

function readJson(path: string, bytes: Buffer): unknown {
  return parseJson(path, stateFileText(path, bytes));
}

function parseJson(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw broken(path, whyNotJson(text) ?? messageOf(error));
  }
}

/** The usual accidents, for which the parser's own message would not help. */
function whyNotJson(text: string): string | undefined {
  if (/^<{7} /m.test(text)) return "it holds a merge conflict marker";
  if (text.startsWith("version https://git-lfs")) return "it is a Git LFS pointer, and must be kept out of LFS";
  return text.trim() === "" ? "it is empty" : undefined;
}

function broken(path: string, problem: string): UserError {
  return new UserError(`${path} is not a valid state file: ${problem}. Mend it, or restore it from git.`);
}

/** The edit history in other instances' ledgers. One that is broken fails its own task, and is passed over here. */
export async function readEditHistories(
  directories: readonly string[],
  read: (path: string) => Promise<Buffer | undefined>,
): Promise<PastEdit[]> {
  const edits: PastEdit[] = [];
  for (const directory of directories) {
    try {
      const ledger = parseLedger(directory, await read(`${directory}/ledger.json`));
      for (const { traces } of ledger.units) edits.push(...(fromStoredEntry({ traces }).editHistory ?? []));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return edits;
}
