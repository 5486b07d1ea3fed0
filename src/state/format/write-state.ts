import { z } from "zod";
import { compare, hashData } from "../../core/hash.js";
import type { StoredSettings } from "../../core/stored-settings.js";
import { renderReport } from "../../report/report-file.js";
import type { Decision } from "../entry.js";
import { progressOf } from "../work-list-progress.js";
import type { State } from "../world.js";
import { findingsOf } from "../world.js";
import { formatDecision, parseDecision } from "./decision-file.js";
import { enclose, onOneLine } from "./json-lines.js";
import { storedFindingSchema } from "./schemas.js";
import type { StateFiles } from "./state-files.js";
import { isDecisionFile, stateFileText } from "./state-files.js";
import { formatLedger, type SortedUnits } from "./write-ledger.js";

// The same state always gives the same bytes: units are sorted, and passing through a schema fixes the order of keys.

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
    "open.json": formatFindings(state),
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
    .map(([key, { baseline }]) => `${JSON.stringify(key)}: ${JSON.stringify(baseline)}`);
  return `${enclose("{}", rows)}\n`;
}

function formatFindings(state: State): string {
  return `${enclose("[]", z.array(storedFindingSchema).parse(findingsOf(state)).map(onOneLine))}\n`;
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
