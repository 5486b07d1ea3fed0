import type { UsualWork } from "../../core/usual-work.js";
import { instanceFor } from "../../instance/unit-overrides.js";
import { unfixedFindings } from "../../state/waiting.js";
import { entryOf } from "../../state/world.js";
import type { RunContext } from "../run-context.js";
import type { DueUnit } from "../select/find-due-units.js";
import { judgesChanges } from "../unit/find-changes.js";
import { takesEdits } from "../unit/judge.js";
import { callsOwnJudge, type Rehearsal } from "./rehearse.js";
import type { ExpectedConversation, MeasureOpening, OpeningSize, UnitWork } from "./workload.js";

/** How much of its usual reading a judge does. A diff of the evidence is meant to be answered at once. */
const SHARE_OF_READING = { whole: 1, passages: 0.5, evidence: 0.05 };
/** A unit that was judged before has this share of a new one's chance of a finding. */
const SHARE_WHEN_JUDGED_AGAIN = 0.3;
/** Where the default judge may give replacements, this share of fixes still needs a conversation. */
const SHARE_WITHOUT_EDITS = 0.3;
/** In tokens: what the default prompts of a fix and a second look hold beside the unit, and the passages around a finding. */
const GUIDANCE = 500;
const PASSAGES = 500;

/** The chances that a unit gets a fix conversation and a second look, and how many findings it is expected to have. */
type Outlook = { fix: number; look: number; findings: number };

export type Expecting = { run: RunContext; usual: UsualWork; measure: MeasureOpening };

/** The conversations that a due unit is expected to need, going by its rehearsal and by what is usual for its task. */
export async function expectWork(expecting: Expecting, due: DueUnit, rehearsal: Rehearsal): Promise<UnitWork> {
  const { run, usual, measure } = expecting;
  const instance = instanceFor(run.services.instance, due.unit);
  const { agent: setup, traits } = instance;
  if (rehearsal.kind === "not judged") return { setup, judging: [], fixing: [], findings: 0 };

  const conversation = (opening: OpeningSize, turns: number, chance: number): ExpectedConversation => ({
    opening,
    turns: opening.hasTools ? Math.min(turns, setup.maxTurns) : 1,
    tokensPerTurn: usual.tokensPerTurn,
    chance,
  });
  const asked = rehearsal.kind === "asks" ? rehearsal : undefined;
  const judgeTurns = 1 + (usual.judgeTurns - 1) * SHARE_OF_READING[asked?.shown ?? "whole"];
  const judging = asked ? [conversation(asked.opening, judgeTurns, 1)] : [];

  const { fix, look, findings } = outlookOf(expecting, due, rehearsal);
  if (fix + look === 0) return { setup, judging, fixing: [], findings };
  const text = (await run.scope.fileTextOf(due.unit, run.world.files)) ?? "";
  const openingFor = (phase: "judge" | "fix"): OpeningSize => {
    const { prefix, prompt, hasTools } = measure(setup, { prompt: text }, phase);
    return { prefix: prefix + GUIDANCE, prompt: asked?.shown === "whole" ? asked.opening.prompt : prompt, hasTools };
  };
  const narrowed = (opening: OpeningSize): OpeningSize => ({ ...opening, prompt: Math.min(opening.prompt, PASSAGES) });
  const fixOpening = judgesChanges(instance) ? narrowed(openingFor("fix")) : openingFor("fix");
  const judgeOpening = asked?.opening ?? openingFor("judge");
  // The default judge looks at the changed passages. A task's own judges the whole unit again.
  const secondLook = traits.judgeTakesFocus
    ? conversation(narrowed(judgeOpening), usual.lookTurns, look)
    : conversation(judgeOpening, usual.judgeTurns, look);
  return { setup, judging, fixing: [conversation(fixOpening, usual.fixTurns, fix), secondLook], findings };
}

function outlookOf({ run, usual }: Expecting, { key, unit, reason }: DueUnit, rehearsal: Rehearsal): Outlook {
  const { writes, confirm, traits, ownHooksAskModel } = run.services.instance;
  const hasOwnHook = traits.fixIsTrusted || callsOwnJudge(traits);
  const fixAsksModel = !hasOwnHook || ownHooksAskModel?.fix === true;
  if (rehearsal.kind === "known") {
    const { toFix, toConfirm, findings, reported } = rehearsal.verdict;
    const hasEdit = (id: string): boolean => traits.takesEdits && Boolean(reported.get(id)?.edits.length);
    return {
      fix: Number(fixAsksModel && toFix.some(({ id }) => !hasEdit(id))),
      look: Number(traits.judgeTakesFocus && toFix.length + toConfirm.length > 0),
      findings: findings.length,
    };
  }

  const entry = entryOf(run.world, key);
  const isJudgedWhole = rehearsal.kind !== "asks" || rehearsal.shown === "whole";
  const hasOldFindings = reason === "unfinished fix" || reason === "waited" || unfixedFindings(entry).length > 0;
  const chanceOfNew = usual.shareWithFindings * (entry.judged ? SHARE_WHEN_JUDGED_AGAIN : 1);
  const mayFix = writes.length > 0 && !run.scope.isIgnored(unit, run.startFiles);
  const chanceOfFix = Number(mayFix) * (hasOldFindings && isJudgedWhole ? 1 : chanceOfNew);
  const withoutEdits = traits.judgeTakesFocus && takesEdits(run, unit) ? SHARE_WITHOUT_EDITS : 1;
  const judgeIsPaid = rehearsal.kind === "asks" || entry.paid === true;
  return {
    fix: fixAsksModel ? chanceOfFix * withoutEdits : 0,
    look: judgeIsPaid ? Math.max(chanceOfFix, confirm && traits.judgeTakesFocus ? chanceOfNew : 0) : 0,
    findings: (reason === "waited" ? 1 : chanceOfNew) * usual.findingsPerUnit,
  };
}
