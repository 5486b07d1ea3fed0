import { hash } from "../../src/core/hash.js";
import { collapse } from "../../src/core/text.js";
import type { HostedRepository } from "./forge.js";
import { runnerClone } from "./hosted.js";
import { type Script, startModel, submit } from "./model.js";
import { createRepo, type Files } from "./repo.js";
import { about, proofreader, spellingTask } from "./spelling.js";

export const STATE = ".ai-tasks/spelling";

/** The id of the spelling task's finding that was first reported with this quote. */
export function idOf(unit: string, quote: string) {
  return hash(`spelling|${unit}|TYPO|${hash(collapse(quote))}`);
}

/** A repository with the spelling task, after its first local run. `use` gives the model another script. */
export async function afterRun(files: Files, settings: Record<string, unknown> = {}, first: Script = proofreader()) {
  let script = first;
  const repo = await createRepo({ ...spellingTask(settings), ...files });
  const model = await startModel((request) => script(request));
  /** The result has this run's requests. */
  const run = async (...args: string[]) => {
    const from = model.requests.length;
    return { ...(await repo.run({ model, args })), requests: model.requests.slice(from) };
  };
  const use = (next: Script) => {
    script = next;
  };
  return { repo, model, run, use, first: await run() };
}

/** A model that reports those of these findings whose quotes are in the unit. `fixer` makes the fixes. */
export function reporter(findings: Record<string, unknown>[], fixer: Script = proofreader()): Script {
  return (request) => {
    const { phase, text } = about(request);
    if (phase === "fix") return fixer(request);
    const standing = findings.filter(({ quote = "" }) => collapse(text).includes(String(quote)));
    return submit({ findings: standing.map((finding) => ({ ruleId: "TYPO", detail: "Misspelt.", ...finding })) });
  };
}

type Delivery = { id: number; number?: number; onLine?: boolean; action?: string; inputs?: Record<string, string> };

/** The Action, started by a comment's event in a fresh clone, with no model. */
export async function respondTo(hosted: HostedRepository, delivery: Delivery) {
  const { id, number = 1, onLine, action = "created", inputs = {} } = delivery;
  const subject = onLine ? { pull_request: { number } } : { issue: { number, pull_request: {} } };
  const event = onLine ? "pull_request_review_comment" : "issue_comment";
  return (await runnerClone(hosted)).action(inputs, { event, payload: { action, comment: { id }, ...subject } });
}

/** What we have answered on a pull request, without the marker and the first line. */
export async function answers(hosted: HostedRepository, number = 1) {
  const replies = (await hosted.comments(number)).filter(({ body }) => body.startsWith("<!-- ai-tasks:reply"));
  return replies.map(({ body }) => body.slice(body.indexOf("\n\n") + 2).trim());
}
