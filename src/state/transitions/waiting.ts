import type { StoredFinding } from "../../core/stored-finding.js";
import type { Entry, Waiting } from "../entry.js";
import { openFindings } from "../entry.js";
import { makeEntry } from "../make-entry.js";
import { shortId } from "../waiting.js";
import { removeFindings } from "./fixes.js";

// What a full pull request does to an entry.

export type HeldBack = {
  /** The open findings that wait. */
  findings: readonly StoredFinding[];
  /** For those whose fix is still to be tried, what the judge returned, by their ids. */
  toFix: NonNullable<Waiting["toFix"]>;
  wasPaid: boolean;
  /** The ids of those that were kept whole before, and may have been listed. */
  keptWhole: ReadonlySet<string>;
  newFaults: readonly string[];
};

/** The unit has just been judged, and some of its findings have no room. All that a model was paid for is kept. */
export function holdBack(entry: Entry, { findings, toFix, wasPaid, keptWhole, newFaults }: HeldBack): Entry {
  const whole: StoredFinding[] = [];
  const idsByRule = new Map<string, string[]>();
  for (const finding of findings) {
    if (wasPaid || finding.notFixed !== undefined || keptWhole.has(finding.id)) {
      whole.push(finding);
      continue;
    }
    if (!idsByRule.has(finding.ruleId)) idsByRule.set(finding.ruleId, []);
    idsByRule.get(finding.ruleId)?.push(shortId(finding.id));
  }
  // One that the base has already stays listed, while its fix waits.
  const untried = openFindings(entry).filter(({ id }) => toFix[id]);
  const waiting = tidyWaiting({
    findings: whole,
    idsByRule: Object.fromEntries([...idsByRule].map(([rule, ids]) => [rule, ids.join(" ")])),
    needsFix: untried.length > 0 || undefined,
    toFix: wasPaid ? Object.fromEntries(untried.map(({ id }) => [id, toFix[id] ?? []])) : undefined,
  });
  return makeEntry({
    ...removeFindings(entry, new Set(findings.map(({ id }) => id))),
    waiting,
    newFaults: newFaults.toSorted(),
  });
}

/** These open findings give their places to a fix or a new fault in another unit. */
export function makeWay(entry: Entry, findings: readonly StoredFinding[]): Entry {
  const waiting = { ...entry.waiting, findings: [...(entry.waiting?.findings ?? []), ...findings] };
  return makeEntry({ ...removeFindings(entry, new Set(findings.map(({ id }) => id))), waiting });
}

/** Forgets the waiting findings of some rules. An entry that has none comes back as the same object. */
export function dropWaiting(entry: Entry, isOfRule: (rule: string) => boolean): Entry {
  const { findings = [], idsByRule = {}, toFix, needsFix } = entry.waiting ?? {};
  if (![...findings.map(({ ruleId }) => ruleId), ...Object.keys(idsByRule)].some(isOfRule)) return entry;
  const kept = findings.filter(({ ruleId }) => !isOfRule(ruleId));
  const keptIds = new Set([...kept, ...openFindings(entry)].map(({ id }) => id));
  const waiting = tidyWaiting({
    findings: kept,
    idsByRule: Object.fromEntries(Object.entries(idsByRule).filter(([rule]) => !isOfRule(rule))),
    needsFix,
    toFix: toFix && Object.fromEntries(Object.entries(toFix).filter(([id]) => keptIds.has(id))),
  });
  return makeEntry({ ...entry, waiting });
}

export function withoutWaiting(entry: Entry, id: string): Entry {
  if (!entry.waiting?.findings?.some((finding) => finding.id === id)) return entry;
  const { findings, toFix: { [id]: _itsFix, ...toFix } = {} } = entry.waiting;
  const others = findings.filter((finding) => finding.id !== id);
  return makeEntry({ ...entry, waiting: tidyWaiting({ ...entry.waiting, findings: others, toFix }) });
}

/** Without its empty parts. Undefined if nothing waits. */
function tidyWaiting({ findings, idsByRule, needsFix, toFix }: Waiting): Waiting | undefined {
  const hasItems = (collection: object | undefined): boolean => Object.keys(collection ?? {}).length > 0;
  if (!hasItems(findings) && !hasItems(idsByRule) && !needsFix) return undefined;
  return {
    ...(hasItems(findings) && { findings }),
    ...(hasItems(idsByRule) && { idsByRule }),
    ...(needsFix && { needsFix }),
    ...(hasItems(toFix) && { toFix }),
  };
}
