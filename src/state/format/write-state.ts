import { z } from "zod";
import { compare, hashData } from "../../core/hash.js";
import type { Decision, Entry, Memory } from "../entry.js";
import type { State } from "../world.js";
import { findingsOf } from "../world.js";
import { formatDecision } from "./decision-file.js";
import type { StateFiles } from "./read-state.js";
import { decisionIn, isDecisionFile, readText } from "./read-state.js";
import { FORMAT_VERSION, ledgerSchema, openFindingSchema } from "./schemas.js";

/** The files to write for a state, with null for one to remove. A file that would not change is left out. */
export function formatState(state: State, report: string, present: StateFiles): Map<string, string | null> {
  const entries = [...state.units].sort(([a], [b]) => compare(a, b));
  // An object would put keys that look like numbers first.
  const hashes = entries.flatMap(([key, { baseline }]) =>
    baseline === undefined ? [] : `  ${JSON.stringify(key)}: ${JSON.stringify(baseline)}`,
  );
  const texts = {
    "baseline.json": `${block("{", hashes, "}")}\n`,
    // Going through the schemas fixes the order of keys, so the same state always gives the same bytes.
    "open.json": `${JSON.stringify(z.array(openFindingSchema).parse(findingsOf(state)), null, 2)}\n`,
    "ledger.json": formatLedger(entries, state.memory),
    "report.md": report,
  };
  const decisions = entries.flatMap(([, entry]) => entry.decisions ?? []);
  const files = formatDecisions(decisions, present);
  for (const [name, plain] of Object.entries(texts)) {
    const old = present.get(name)?.toString();
    // Git may have checked the file out with CRLF.
    const text = old?.endsWith("\r\n") ? plain.replace(/\r?\n/g, "\r\n") : plain;
    if (old !== text) files.set(name, text);
  }
  return files;
}

function formatLedger(entries: readonly [string, Entry][], remembered: Memory): string {
  const groups = new Map<string, { task: string; on: string; units: string[] }>();
  const rest: object[] = [];
  for (const [key, { baseline: _, findings: __, decisions: ___, judged: stamp, ...parts }] of entries) {
    if (stamp) {
      const group = groups.get(`${stamp.on} ${stamp.task}`) ?? { task: stamp.task, on: stamp.on, units: [] };
      groups.set(`${stamp.on} ${stamp.task}`, group);
      group.units.push(key);
    }
    if (Object.values(parts).some((part) => part !== undefined)) rest.push({ key, ...parts });
  }
  const judged = [...groups].sort(([a], [b]) => compare(a, b)).map(([, group]) => group);
  const { units, version, ...memory } = ledgerSchema.parse({
    ...remembered,
    version: FORMAT_VERSION,
    judged,
    units: rest,
  });
  const rows = units.map(({ key, ...parts }) => `    ${JSON.stringify({ key, ...parts })}`);
  return `${JSON.stringify({ version, ...memory }, null, 2).slice(0, -2)},\n  "units": ${block("[", rows, "  ]")}\n}\n`;
}

function formatDecisions(decisions: readonly Decision[], present: StateFiles): Map<string, string | null> {
  const files = new Map<string, string | null>([...present.keys()].filter(isDecisionFile).map((name) => [name, null]));
  for (const decision of decisions) {
    const name = `decisions/${decision.file}`;
    const old = present.get(name);
    if (old && hashData(decisionIn(name, old)) === hashData(decision)) files.delete(name);
    else files.set(name, formatDecision(decision, old && readText(name, old)));
  }
  return files;
}

function block(open: string, rows: readonly string[], close: string): string {
  return rows.length === 0 ? open + close.trim() : `${open}\n${rows.join(",\n")}\n${close}`;
}
