import type { Snapshot } from "../../core/snapshot.js";
import { DEFAULT_WORK, type UsualWork } from "../../core/usual-work.js";
import type { Entry } from "../../state/entry.js";
import { shortIdsOfWaiting } from "../../state/waiting.js";
import { pathRead } from "../../workspace/evidence.js";
import { parseSeenLines } from "../../workspace/seen-lines.js";
import type { RunContext } from "../run-context.js";

/** What is assumed of the task counts as much as this many units that it has really judged. */
const WEIGHT_OF_ASSUMPTION = 2;
const MOST_ENTRIES = 200;
const MOST_TURNS = 6;
/** With its number or its path before it. */
const TOKENS_PER_LINE = 16;
/** A longer file is read in parts. */
const MOST_TOKENS_OF_FILE = 10_000;

/** What is usual for the task, corrected by what the units that it judged on earlier nights show. */
export async function learnUsualWork(run: RunContext): Promise<UsualWork> {
  const { services, world } = run;
  const { usualWork, traits } = services.instance;
  const assumed = { ...DEFAULT_WORK, ...usualWork };
  // A work list remembers its checks and the items that failed, which say nothing of those that are still to do.
  if (traits.keepsBookkeeping) return assumed;
  const judged = [...world.units.values()].filter(wasJudgedByUs).slice(0, MOST_ENTRIES);
  const counts = judged.map(countFindings);
  const work = {
    ...assumed,
    shareWithFindings: blend(assumed.shareWithFindings, counts.map(Math.sign)),
    findingsPerUnit: blend(assumed.findingsPerUnit, counts.filter(Boolean)),
  };
  if (!evidenceIsReading(run)) return work;

  const reads = await Promise.all(judged.map((entry) => whatWasRead(entry, world.files)));
  const judgeTurns = blend(
    assumed.judgeTurns,
    reads.map(({ turns }) => turns),
  );
  const perTurn = reads.filter(({ turns }) => turns > 1).map(({ turns, tokens }) => tokens / (turns - 1));
  return { ...work, judgeTurns, tokensPerTurn: blend(assumed.tokensPerTurn, perTurn) };
}

/** A unit that was judged before is expected to take as much reading as it did then. */
export async function usualWorkOfUnit(run: RunContext, usual: UsualWork, entry: Entry): Promise<UsualWork> {
  if (!evidenceIsReading(run) || !wasJudgedByUs(entry)) return usual;
  const { turns, tokens } = await whatWasRead(entry, run.world.files);
  return { ...usual, judgeTurns: turns, tokensPerTurn: turns > 1 ? tokens / (turns - 1) : usual.tokensPerTurn };
}

/** With `contentHash` no evidence is kept. A proof and a work list's check add to it what no model has read. */
function evidenceIsReading({ dueRules, services }: RunContext): boolean {
  const { provesFindings, keepsBookkeeping } = services.instance.traits;
  return !dueRules.ownsStaleness && !provesFindings && !keepsBookkeeping;
}

/** A baseline that was only taken over names no commit, and says nothing of what a judging takes. */
function wasJudgedByUs({ judged }: Entry): boolean {
  return judged?.commit !== undefined;
}

function blend(assumed: number, seen: readonly number[]): number {
  const sum = seen.reduce((total, value) => total + value, assumed * WEIGHT_OF_ASSUMPTION);
  return sum / (seen.length + WEIGHT_OF_ASSUMPTION);
}

/** A merged fix leaves no finding behind, but its edits are remembered. */
function countFindings(entry: Entry): number {
  const { findings = [], editHistory = [], decisions = [], dismissals = [] } = entry;
  const ids = new Set([...findings.map(({ id }) => id), ...editHistory.flatMap((edit) => edit.findings)]);
  return ids.size + shortIdsOfWaiting(entry).length + decisions.length + dismissals.length;
}

/** The state holds no count of turns. A model reads several files in one, so they grow slowly with the evidence. */
async function whatWasRead({ evidence = {} }: Entry, files: Snapshot): Promise<{ turns: number; tokens: number }> {
  const pieces = Object.entries(evidence);
  let tokens = 0;
  for (const [key, digest] of pieces) {
    const path = pathRead(key);
    if (path === undefined || files.kind(path) !== "file") continue;
    const lines = parseSeenLines(digest)?.reduce((sum, { start, end }) => sum + end - start, 0);
    tokens += lines ? lines * TOKENS_PER_LINE : Math.min((await files.size(path)) / 4, MOST_TOKENS_OF_FILE);
  }
  return { turns: Math.min(1 + Math.log2(1 + pieces.length), MOST_TURNS), tokens };
}
