import { existsSync } from "node:fs";
import { join } from "node:path";
import { suggestChoices } from "../../config/check-names.js";
import type { Env } from "../../core/env.js";
import { messageOf, Stopped, UserError } from "../../core/errors.js";
import { git, gitEnv } from "../../git/run-git.js";
import { resolveEndpoint } from "../../model/providers.js";
import { textTable } from "../../report/text-layout.js";
import { packageTop } from "../../runtime/installed-package.js";
import type { Options } from "../../runtime/option-table.js";
import type { Offer } from "./offer-tasks.js";

export const UNKNOWN_USES = "OWNER/ai-tasks-action@v1";

/** A person at a terminal. `ask` gives the suggestion where they only press Enter. */
export type TerminalUser = { say(text: string): void; ask(question: string, suggestion: string): Promise<string> };

export type Choices = Pick<Options, "model" | "provider" | "baseUrl"> & { tasks: string[]; uses: string };

type Flags = Options & { uses?: string };

/** What the repository has already. `listed` are the entries of its targets. */
type Present = { ownTasks: string[]; listed: string[]; hasWorkflow: boolean; uses?: string };

/** Asks for whatever the flags leave open. With nobody to ask, it takes what is there, or else the defaults. */
export async function askChoices(
  given: Flags,
  offers: Offer[],
  present: Present,
  env: Env,
  user?: TerminalUser,
): Promise<Choices> {
  async function flagOrAnswer<T>(
    flag: string | undefined,
    question: string,
    suggestion: string,
    read: (text: string) => T,
  ): Promise<T> {
    if (flag !== undefined || !user) return read(flag ?? suggestion);
    for (;;) {
      const answer = await user.ask(question, suggestion);
      try {
        return read(answer);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        user.say(error.message);
      }
    }
  }

  const fitting = offers.filter(({ fits }) => fits);
  if (!given.tasks) user?.say(listOffers(fitting));
  // A task that costs money is suggested only to a user who has named a model.
  const suggested = fitting.filter(({ id, needsModel }) => !needsModel || (id === "proofread" && given.model));
  const known = [...new Set([...offers.map(({ id }) => id), ...present.ownTasks, ...present.listed])];
  const tasks = await flagOrAnswer(
    given.tasks?.join(),
    "Tasks, by number or name",
    (present.listed.length > 0 ? present.listed : suggested.map(({ id }) => id)).join(", "),
    (text) => readTasks(text, fitting, known),
  );
  const { baseUrl } = given;
  // A workflow that is there may read its model from variables, which an answer would replace.
  const asksForModel =
    user && !present.hasWorkflow && offers.some(({ id, needsModel }) => needsModel && tasks.includes(id));
  const readProvider = (text: string): string | undefined => checkEndpoint(text.toLowerCase() || undefined, baseUrl);
  const provider =
    asksForModel && !baseUrl
      ? await flagOrAnswer(
          given.provider,
          "Provider (openai, anthropic, google, openrouter, …)",
          "openai",
          readProvider,
        )
      : readProvider(given.provider ?? "");
  const model = asksForModel
    ? await flagOrAnswer(given.model, "Model id (empty to set it later)", "", (text) => text || undefined)
    : given.model;
  const usual = present.uses ?? (await defaultUses(env));
  const uses = await flagOrAnswer(given.uses, "Where workflows find this Action", usual, (text) =>
    text === present.uses ? text : readUses(text),
  );
  return { tasks, provider, model, baseUrl, uses };
}

function listOffers(offers: Offer[]): string {
  const rows = offers.map(({ id, about }, index) => [`  ${index + 1}`, id, about]);
  return ["These ready-made tasks fit:", "", ...textTable(rows, (text) => text), ""].join("\n");
}

function readTasks(text: string, numbered: Offer[], known: string[]): string[] {
  const words = text.split(/[\s,]+/).filter(Boolean);
  const names = words.map((word) => numbered[Number(word) - 1]?.id ?? word);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UserError(`There is no task "${unknown}" to set up. ${suggestChoices(unknown, known)}`);
  if (names.length === 0) throw new UserError(`Name at least one task: ${known.join(", ")}.`);
  return [...new Set(names)];
}

/** A mistyped provider would otherwise show only in the first night's run. */
function checkEndpoint(provider: string | undefined, baseUrl: string | undefined): string | undefined {
  try {
    resolveEndpoint({ provider, baseUrl, model: "any", apiKey: "any" }, {});
    return provider;
  } catch (error) {
    throw error instanceof Stopped ? new UserError(messageOf(error), { cause: error }) : error;
  }
}

function readUses(text: string): string {
  if (/^(https?:\/\/[\w.:-]+\/)?[\w.-]+(\/[\w.-]+)+@[\w./-]+$|^\.\/[\w./-]*$/.test(text)) return text;
  throw new UserError(`${JSON.stringify(text)} is no address of an action. Write owner/repository@ref, or ./path.`);
}

/** If this package runs from a clone of a GitHub repository, that repository is where workflows find the Action. */
async function defaultUses(env: Env): Promise<string> {
  const cwd = packageTop();
  if (!existsSync(join(cwd, ".git"))) return UNKNOWN_USES;
  const url = await git({ cwd, env: gitEnv(env) }, ["config", "remote.origin.url"], { allow: [1, 128] });
  const slug = /[/@]github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(url)?.[1];
  return slug ? `${slug}@v1` : UNKNOWN_USES;
}
