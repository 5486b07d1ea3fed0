import { describeProblems, UserError } from "../../core/errors.js";
import type { Step } from "../step.js";
import type { StoredStep } from "./schemas.js";
import { FORMAT_VERSION, NewerFormatError, stepSchema } from "./schemas.js";
import { fromStoredEntry, toStoredEntry } from "./stored-entry.js";

/** Format 1 has no field for a closed pull request, and stores one as a comment with an id of this form. */
const CLOSED_ID = /^closed-(\d+)-(\w*)$/;

/** A line for each step, so that a journal can be appended to, and one cut off by a kill loses only its last step. */
export function formatSteps(steps: readonly Step[]): string {
  return steps.map((step) => `${JSON.stringify({ version: FORMAT_VERSION, ...toStoredStep(step) })}\n`).join("");
}

/** `name` says in an error which journal this is. */
export function parseSteps(name: string, text: string): Step[] {
  const wholeLines = text.split("\n").slice(0, -1);
  return wholeLines.map((line, index) => {
    const broken = (problem: string): UserError =>
      new UserError(`Line ${index + 1} of ${name} is not a step (${problem}). Delete it to do that work again.`);
    let data: unknown;
    try {
      data = JSON.parse(line);
    } catch {
      throw broken("it is not JSON");
    }
    if (typeof data === "object" && data !== null && "version" in data && Number(data.version) > FORMAT_VERSION) {
      throw new NewerFormatError(`${name} was written by a newer ai-tasks. Upgrade ai-tasks.`);
    }
    const parsed = stepSchema.safeParse(data);
    if (!parsed.success) throw broken(describeProblems(parsed.error));
    return fromStoredStep(parsed.data);
  });
}

function toStoredStep({ closed, ...step }: Step): object {
  return {
    ...step,
    changes: step.changes.map(({ masked, ...change }) =>
      masked ? { ...change, content: masked.content, maskOf: masked.of } : change,
    ),
    units: step.units.map(({ key, was, now }) => ({ key, was, now: now && toStoredEntry(now) })),
    comment: closed ? { id: `closed-${closed.number}-${closed.head}`, reply: "" } : step.comment,
  };
}

function fromStoredStep({ comment, ...stored }: StoredStep): Step {
  const units = stored.units.map(({ key, was, now }) => ({ key, was, now: now && fromStoredEntry(now) }));
  const changes = stored.changes.map(({ maskOf, ...change }) =>
    maskOf ? { ...change, masked: { content: change.content ?? "", of: maskOf } } : change,
  );
  const step = { ...stored, changes, units };
  if (!comment) return step;
  const [, number, head = ""] = CLOSED_ID.exec(comment.id) ?? [];
  return number ? { ...step, closed: { number: Number(number), head } } : { ...step, comment };
}
