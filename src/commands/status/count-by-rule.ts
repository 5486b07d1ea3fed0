import { compare } from "../../core/hash.js";
import type { RuleStatus } from "../../report/status-text.js";
import type { State } from "../../state/world.js";
import type { Committed } from "./past-findings.js";

const NOISY_FROM = 3;

type Fate = "open" | "pending" | "merged" | "resolved" | "dismissed" | "rejected";

/** What became of each rule's findings, the most rejected rule first. Every finding counts once, under its latest fate. */
export function tallyRules(known: readonly string[], state: State, committed: Committed): RuleStatus[] {
  const fates = new Map<string, { rule: string; fate: Fate }>();
  for (const [id, { rule, fixed }] of committed) fates.set(id, { rule, fate: fixed ? "merged" : "resolved" });
  for (const { findings = [], dismissals = [], decisions = [] } of state.units.values()) {
    for (const { id, ruleId, fix } of findings) fates.set(id, { rule: ruleId, fate: fix ? "pending" : "open" });
    for (const { finding } of dismissals) fates.set(finding.id, { rule: finding.ruleId, fate: "dismissed" });
    for (const { finding, file, rule, mute } of decisions) {
      if (mute !== undefined) continue;
      // A finding that came back after its decision expired is both rejected and open.
      const returned = findings.some(({ id }) => id === finding);
      fates.set(finding && !returned ? finding : file, { rule, fate: "rejected" });
    }
  }
  const all = [...fates.values()];
  const rules = [...new Set([...known, ...all.map(({ rule }) => rule)])].map((rule): RuleStatus => {
    const count = (fate: Fate): number => all.filter((each) => each.rule === rule && each.fate === fate).length;
    const merged = count("merged");
    const resolved = count("resolved");
    const rejected = count("rejected");
    const noisy = rejected >= NOISY_FROM && rejected >= merged + resolved;
    return {
      rule,
      open: count("open"),
      pending: count("pending"),
      merged,
      resolved,
      dismissed: count("dismissed"),
      rejected,
      noisy,
    };
  });
  return rules.sort((a, b) => b.rejected - a.rejected || compare(a.rule, b.rule));
}
