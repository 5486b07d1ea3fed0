import { compare } from "../../core/hash.js";
import type { Entry, EntryFields } from "../entry.js";
import type { Memory } from "../world.js";
import { EvidenceTable } from "./evidence-table.js";
import { enclose, onOneLine, pack } from "./json-lines.js";
import type { Ledger } from "./schemas.js";
import { FORMAT_VERSION, ledgerSchema } from "./schemas.js";
import { toStoredEntry } from "./stored-entry.js";

// A pull request's diff may have 2 lines for each unit judged, and the baseline takes both: the old hash and the new.
// So all that a judging changes here shares a fixed number of lines. Of a finding's 3 lines, one is left for its fix.

export type SortedUnits = readonly [key: string, entry: Entry][];

export function formatLedger(units: SortedUnits, memory: Memory): string {
  const evidence = new EvidenceTable(units.map(([, entry]) => entry.evidence).filter((each) => each !== undefined));
  const {
    version,
    judged,
    units: details,
    ...rest
  } = ledgerSchema.parse({
    ...memory,
    version: FORMAT_VERSION,
    judged: groupByJudging(units),
    units: detailsOf(units, evidence),
  });
  const fields = Object.entries({ version, ...rest })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `"${name}": ${onOneLine(value)}`);
  fields.push(`"judged": ${enclose("[]", judgedLines(judged), "  ")}`);
  const evidenceLines = pack(evidence.members());
  if (evidenceLines.length > 0) fields.push(`"evidence": ${enclose("{}", evidenceLines, "  ")}`);
  fields.push(`"units": ${enclose("[]", unitLines(details), "  ")}`);
  return `${enclose("{}", fields)}\n`;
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

/** The last run has a line. The earlier ones share one, since a run may take a unit from each of them. */
function judgedLines(runs: Ledger["judged"]): string[] {
  const texts = runs.map((run) => JSON.stringify(run));
  return [texts.slice(0, -1), texts.slice(-1)].filter((line) => line.length > 0).map((line) => line.join(", "));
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

/**
 * A unit has up to three members, which the reader joins. Its fixes have a line, which comes and goes with their
 * findings. So has what reviewers said, so that git can merge the commands that people give on different branches.
 */
function unitLines(details: Ledger["units"]): string[] {
  const packed: { key: string; json: string }[] = [];
  const ownLines: string[] = [];
  for (const { key, fixes, dismissals, undone, hiddenBy, redo, ...ofJudging } of details) {
    const members = (fields: object): string[] =>
      Object.values(fields).some((value) => value !== undefined) ? [JSON.stringify({ key, ...fields })] : [];
    packed.push(...members(ofJudging).map((json) => ({ key, json })));
    ownLines.push(...members({ fixes }), ...members({ hiddenBy, dismissals, undone, redo }));
  }
  return [...pack(packed), ...ownLines];
}
