import { z } from "zod";
import { compare, hashData } from "../../core/hash.js";
import type { StoredSettings } from "../../core/stored-settings.js";
import { renderReport } from "../../report/report-file.js";
import type { Decision, Entry, EntryFields } from "../entry.js";
import { progressOf } from "../work-list-progress.js";
import type { Memory, State } from "../world.js";
import { findingsOf } from "../world.js";
import { formatDecision, parseDecision } from "./decision-file.js";
import { EvidenceTable } from "./evidence-table.js";
import type { Ledger } from "./schemas.js";
import { FORMAT_VERSION, ledgerSchema, storedFindingSchema } from "./schemas.js";
import type { StateFiles } from "./state-files.js";
import { isDecisionFile, stateFileText } from "./state-files.js";
import { toStoredEntry } from "./stored-entry.js";

// The same state always gives the same bytes: units are sorted, and passing through a schema fixes the order of keys.

type SortedUnits = readonly [key: string, entry: Entry][];

/** The state files that have to change for a state, by their paths from the top of the repository. */
export function stateFileChanges(
  directory: string,
  state: State,
  settings: StoredSettings,
  present: StateFiles,
): { path: string; content: string | null }[] {
  const report = renderReport(settings, findingsOf(state), progressOf(state));
  const files = formatState({ units: state.units, memory: { ...state.memory, settings } }, report, present);
  return [...files].map(([name, content]) => ({ path: `${directory}/${name}`, content }));
}

/** The text of each file that differs from the `present` one, or null for one to remove. */
export function formatState(state: State, report: string, present: StateFiles): Map<string, string | null> {
  const units = [...state.units].sort(([a], [b]) => compare(a, b));
  const texts = {
    "baseline.json": formatBaseline(units),
    "open.json": `${JSON.stringify(z.array(storedFindingSchema).parse(findingsOf(state)), null, 2)}\n`,
    "ledger.json": formatLedger(units, state.memory),
    "report.md": report,
  };
  const decisions = units.flatMap(([, entry]) => entry.decisions ?? []);
  const files = formatDecisions(decisions, present);
  for (const [name, withLf] of Object.entries(texts)) {
    const old = present.get(name)?.toString();
    // Git may have checked the file out with CRLF.
    const text = old?.endsWith("\r\n") ? withLf.replace(/\r?\n/g, "\r\n") : withLf;
    if (old !== text) files.set(name, text);
  }
  return files;
}

/** Written row by row, because an object would put the keys that look like numbers first. */
function formatBaseline(units: SortedUnits): string {
  const rows = units
    .filter(([, { baseline }]) => baseline !== undefined)
    .map(([key, { baseline }]) => `  ${JSON.stringify(key)}: ${JSON.stringify(baseline)}`);
  return rows.length === 0 ? "{}\n" : `{\n${rows.join(",\n")}\n}\n`;
}

/** A unit's details are on one line, so that a diff has one line for each unit that changed. */
function formatLedger(units: SortedUnits, memory: Memory): string {
  const evidence = new EvidenceTable(units.map(([, entry]) => entry.evidence).filter((each) => each !== undefined));
  const {
    units: details,
    version,
    ...rest
  } = ledgerSchema.parse({
    ...memory,
    version: FORMAT_VERSION,
    judged: groupByJudging(units),
    units: detailsOf(units, evidence),
  });
  const fields = Object.entries({ version, ...rest })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `  "${name}": ${JSON.stringify(value, null, 2).replaceAll("\n", "\n  ")}`);
  const evidenceRows = evidence.rows();
  if (evidenceRows.length > 0) fields.push(`  "evidence": {\n${evidenceRows.join(",\n")}\n  }`);
  const rows = details.map(({ key, ...stored }) => `    ${JSON.stringify({ key, ...stored })}`);
  fields.push(rows.length === 0 ? '  "units": []' : `  "units": [\n${rows.join(",\n")}\n  ]`);
  return `{\n${fields.join(",\n")}\n}\n`;
}

/** Many units are judged by one run, so its time and version are stored once, with their keys. */
function groupByJudging(units: SortedUnits): Ledger["judged"] {
  const groups = new Map<string, Ledger["judged"][number]>();
  for (const [key, { judged }] of units) {
    if (!judged) continue;
    const name = `${judged.at} ${judged.version} ${judged.commit}`;
    const group = groups.get(name) ?? { task: judged.version, on: judged.at, commit: judged.commit, units: [] };
    groups.set(name, group);
    group.units.push(key);
  }
  return [...groups].sort(([a], [b]) => compare(a, b)).map(([, group]) => group);
}

/** The fields that are stored elsewhere than among the ledger's `units`. */
const STORED_ELSEWHERE = new Set(["baseline", "judged", "findings", "decisions"]);

function detailsOf(units: SortedUnits, table: EvidenceTable): object[] {
  const hasDetails = (entry: Entry): boolean =>
    Object.keys(entry).some((name) => !STORED_ELSEWHERE.has(name) && entry[name as keyof EntryFields] !== undefined);
  return units
    .filter(([, entry]) => hasDetails(entry))
    .map(([key, entry]) => ({ key, ...toStoredEntry(entry), evidence: entry.evidence && table.idsOf(entry.evidence) }));
}

function formatDecisions(decisions: readonly Decision[], present: StateFiles): Map<string, string | null> {
  // Each file is to be removed, unless a decision below claims it.
  const files = new Map<string, string | null>([...present.keys()].filter(isDecisionFile).map((name) => [name, null]));
  for (const decision of decisions) {
    const name = `decisions/${decision.file}`;
    const bytes = present.get(name);
    const old = bytes && stateFileText(name, bytes);
    if (old !== undefined && hashData(parseDecision(name, old)) === hashData(decision)) files.delete(name);
    else files.set(name, formatDecision(decision, old));
  }
  return files;
}
