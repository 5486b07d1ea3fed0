import { findingSchema } from "../../api/finding-schema.js";
import { SkipUnit, Stopped } from "../../core/errors.js";
import { textOf } from "../../core/find-quote.js";
import type { Traits } from "../../instance/traits.js";
import { instanceFor } from "../../instance/unit-overrides.js";
import { entryOf } from "../../state/world.js";
import { HookCache } from "../hooks/hook-cache.js";
import type { RunContext } from "../run-context.js";
import type { DueUnit } from "../select/find-due-units.js";
import type { Attempt } from "../unit/attempt-context.js";
import { findChanges } from "../unit/find-changes.js";
import type { Judged } from "../unit/reach-verdict.js";
import { reachVerdict } from "../unit/reach-verdict.js";
import type { MeasureOpening, OpeningSize } from "./workload.js";

/** What can be known of a unit's judging without a model. */
export type Rehearsal =
  /** The model is asked. With `judges: changes` it may be shown only passages, or a diff of the evidence. */
  | { kind: "asks"; opening: OpeningSize; shown: "whole" | "passages" | "evidence" }
  /** The findings are known: they are a linter's or an earlier run's, or nothing that the judge is shown has changed. */
  | { kind: "known"; verdict: Judged }
  /** The task's own judge needs no model. What it would find is unknown. */
  | { kind: "free" }
  /** The unit would be skipped, for the reason given, or fail before it costs anything. */
  | { kind: "not judged"; skippedFor?: string };

/** Takes units as far as their first request, which is measured and not sent. After this the run can reach no model. */
export class Rehearser {
  private opening?: OpeningSize;

  constructor(
    private readonly run: RunContext,
    private readonly measure: MeasureOpening,
  ) {
    run.hooks.replaceModels((setup) => async (request, { phase }) => {
      this.opening ??= measure(setup, request, phase);
      throw new Stopped("A dry run asks no model.", false);
    });
  }

  /** One unit at a time. */
  async rehearse({ unit, reason }: DueUnit): Promise<Rehearsal> {
    const { run } = this;
    const attempt: Attempt = { run, unit, reason, cache: new HookCache(run.hooks) };
    const { traits } = run.services.instance;
    this.opening = undefined;
    // A task's own judge may pay or write by means that we do not see, so a dry run never calls it.
    if (callsOwnJudge(traits)) return this.fromPayload(attempt);

    const verdict = await reachVerdict(attempt);
    run.room.release(unit.key);
    if (verdict.kind === "judged") return { kind: "known", verdict };
    return this.opening
      ? { kind: "asks", opening: this.opening, shown: await this.shownTo(attempt) }
      : notJudged(verdict.error);
  }

  /** Takes it that a judge which asks a model sends the payload, with the task's instructions and tools. */
  private async fromPayload(attempt: Attempt): Promise<Rehearsal> {
    const { run, unit, reason } = attempt;
    const { agent, rules, ownHooksAskModel } = instanceFor(run.services.instance, unit);
    const wasPaid = entryOf(run.world, unit.key).paid === true;
    const isResumed = reason === "unfinished fix" || reason === "waited";
    if (isResumed || !(wasPaid || ownHooksAskModel?.judge)) return { kind: "free" };
    const { result } = await this.callPayload(attempt);
    if ("error" in result)
      return this.opening ? { kind: "asks", opening: this.opening, shown: "whole" } : notJudged(result.error);
    // There is nothing to ask about.
    if (result.value === "") return { kind: "not judged" };
    const request = { prompt: textOf(result.value), outputSchema: findingSchema({ ruleIds: Object.keys(rules) }) };
    return { kind: "asks", opening: this.measure(agent, request, "judge"), shown: "whole" };
  }

  private async shownTo(attempt: Attempt): Promise<"whole" | "passages" | "evidence"> {
    const { world, scope } = this.run;
    const { result, view } = await this.callPayload(attempt);
    if ("error" in result) return "whole";
    const { hash } = await scope.hashOf(attempt.unit, world.files);
    const now = { files: world.files, hash, payload: result.value, readByPayload: view.evidenceKeys };
    const focus = (await findChanges(attempt, entryOf(world, attempt.unit.key), now))?.focus;
    if (!focus) return "whole";
    return focus.lines?.length ? "passages" : "evidence";
  }

  private async callPayload({ run, unit, cache }: Attempt): ReturnType<HookCache["call"]> {
    const { namesPrevious } = run.services.instance;
    const previous = namesPrevious ? await run.previousFiles(entryOf(run.world, unit.key)) : undefined;
    return cache.call({ name: "payload", files: run.world.files, input: { unit, previous }, label: unit.key });
  }
}

function notJudged(error: unknown): Rehearsal {
  return { kind: "not judged", skippedFor: error instanceof SkipUnit ? error.message : undefined };
}

/** The judge is neither the default one nor a linter. */
export function callsOwnJudge({ judgeTakesFocus, takesAnyRule }: Traits): boolean {
  return !judgeTakesFocus && !takesAnyRule;
}
