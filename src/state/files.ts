import { z } from "zod";
import type { Entry, OpenFinding } from "../core/entry.js";
import { messageOf, UserError } from "../core/errors.js";
import { compare, hashData } from "../core/hash.js";
import { decodeText, withoutBom } from "../core/text.js";
import { findingsOf, type State } from "../core/world.js";
import { formatDecision, parseDecision } from "./decision-file.js";
import { describeProblems, FORMAT_VERSION, ledgerSchema, openFindingSchema } from "./schemas.js";

/** The bytes of an instance's state files, by their paths from its directory. */
export type StateFiles = ReadonlyMap<string, Buffer>;

export function isStateFile(name: string): boolean {
  return /^((baseline|open|ledger)\.json|report\.md)$/.test(name) || isDecisionFile(name);
}

function isDecisionFile(name: string): boolean {
  return /^decisions\/[^/.][^/]*\.ya?ml$/i.test(name);
}

/** Throws for what cannot be read: a fresh start would pay for everything again, and forget what reviewers said. */
export function parseState(directory: string, files: StateFiles): State {
  const units = new Map<string, Entry>();
  const entry = (key: string): Entry => units.get(key) ?? (units.set(key, {}).get(key) as Entry);
  const json = (name: string): unknown => readJson(`${directory}/${name}`, files.get(name));

  const baseline = json("baseline.json") ?? {};
  if (typeof baseline !== "object" || Array.isArray(baseline))
    throw broken(`${directory}/baseline.json`, "it must be an object");
  // By hand, as this is the one file that has a line for every unit.
  for (const [key, hash] of Object.entries(baseline)) {
    if (typeof hash !== "string") throw broken(`${directory}/baseline.json`, `the hash of ${key} must be a string`);
    units.set(key, { baseline: hash });
  }

  const { version: _, judged, units: rest, ...memory } = parseLedger(`${directory}/ledger.json`, json("ledger.json"));
  for (const { units: keys, ...stamp } of judged) for (const key of keys) entry(key).judged = stamp;
  for (const { key, ...parts } of rest) Object.assign(entry(key), parts);
  for (const finding of parseFindings(directory, files.get("open.json"))) {
    entry(finding.unit).findings = [...(entry(finding.unit).findings ?? []), finding];
  }
  for (const name of [...files.keys()].filter(isDecisionFile).sort()) {
    const path = `${directory}/${name}`;
    const decision = parseDecision(
      path,
      name.slice("decisions/".length),
      readText(path, files.get(name) ?? Buffer.alloc(0)),
    );
    entry(decision.unit).decisions = [...(entry(decision.unit).decisions ?? []), decision];
  }
  return { units, memory };
}

export function parseFindings(directory: string, bytes: Buffer | undefined): OpenFinding[] {
  const path = `${directory}/open.json`;
  const parsed = z.array(openFindingSchema).safeParse(readJson(path, bytes) ?? []);
  if (!parsed.success) throw broken(path, describeProblems(parsed.error));
  return parsed.data;
}

function parseLedger(path: string, data: unknown = { version: FORMAT_VERSION }): z.infer<typeof ledgerSchema> {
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

function readText(path: string, bytes: Buffer): string {
  const text = withoutBom(decodeText(bytes, path));
  if (/^<{7} /m.test(text)) throw broken(path, "it holds a merge conflict marker");
  return text;
}

function readJson(path: string, bytes: Buffer | undefined): unknown {
  if (!bytes) return undefined;
  const text = readText(path, bytes);
  try {
    return JSON.parse(text) ?? false;
  } catch (error) {
    throw broken(path, messageOf(error));
  }
}

function broken(path: string, problem: string): UserError {
  return new UserError(`${path} is not a valid state file: ${problem}. Mend it, or restore it from git.`);
}

/** The files to write for a state, with null for one to remove. A file that would not change is left out. */
export function formatState(state: State, report: string, present: StateFiles): Map<string, string | null> {
  const keys = [...state.units.keys()].sort();
  const baseline: string[] = [];
  const judged = new Map<string, { task: string; on: string; units: string[] }>();
  const rest: object[] = [];
  const files = new Map<string, string | null>([...present.keys()].filter(isDecisionFile).map((name) => [name, null]));
  for (const key of keys) {
    const { baseline: hash, judged: stamp, findings: _, decisions = [], ...parts } = state.units.get(key) ?? {};
    // An object would put keys that look like numbers first.
    if (hash !== undefined) baseline.push(`  ${JSON.stringify(key)}: ${JSON.stringify(hash)}`);
    if (stamp) {
      const group = judged.get(`${stamp.on} ${stamp.task}`) ?? { task: stamp.task, on: stamp.on, units: [] };
      judged.set(`${stamp.on} ${stamp.task}`, group);
      group.units.push(key);
    }
    if (Object.values(parts).some((part) => part !== undefined)) rest.push({ key, ...parts });
    for (const decision of decisions) {
      const name = `decisions/${decision.file}`;
      const old = present.get(name);
      const text = old && readText(name, old);
      if (text && hashData(parseDecision(name, decision.file, text)) === hashData(decision)) files.delete(name);
      else files.set(name, formatDecision(decision, text));
    }
  }
  // Going through the schemas fixes the order of keys, so the same state always gives the same bytes.
  const { units, ...head } = ledgerSchema.parse({
    ...state.memory,
    version: FORMAT_VERSION,
    judged: [...judged].sort(([a], [b]) => compare(a, b)).map(([, group]) => group),
    units: rest,
  });
  const { version, ...memory } = head;
  const rows = units.map(({ key, ...parts }) => `    ${JSON.stringify({ key, ...parts })}`);
  const ledger = `${JSON.stringify({ version, ...memory }, null, 2).slice(0, -2)},\n  "units": ${block("[", rows, "  ]")}\n}\n`;
  const texts = {
    "baseline.json": `${block("{", baseline, "}")}\n`,
    "open.json": `${JSON.stringify(z.array(openFindingSchema).parse(findingsOf(state)), null, 2)}\n`,
    "ledger.json": ledger,
    "report.md": report,
  };
  for (const [name, text] of Object.entries(texts)) if (present.get(name)?.toString() !== text) files.set(name, text);
  return files;
}

function block(open: string, rows: readonly string[], close: string): string {
  return rows.length === 0 ? open + close.trim() : `${open}\n${rows.join(",\n")}\n${close}`;
}
