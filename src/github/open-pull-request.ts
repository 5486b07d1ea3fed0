import { z } from "zod";
import { UserError } from "../core/errors.js";
import { ForgeError, isRefusal } from "./explain-failure.js";
import { findLatest, type Pull, type PullRequest, pullSchema, toPullRequest } from "./find-pull-request.js";
import type { Api } from "./rest-client.js";
import { compareLink } from "./web-links.js";

export type Extras = {
  labels?: string[];
  /** Logins, and teams as `org/team`. */
  reviewers?: string[];
};

export type Draft = Extras & {
  head: string;
  base: string;
  title: string;
  body: string;
  draft?: boolean;
};

/** `notes` are sentences about what was asked for and could not be had. */
export type Opened = { pullRequest: PullRequest; notes: string[] };

export async function openPullRequest(api: Api, draft: Draft): Promise<Opened> {
  const pull = await create(api, draft);
  const notes = draft.draft && !pull.draft ? ["The pull request is not a draft: the forge did not allow that."] : [];
  notes.push(...(await addLabelsAndReviewers(api, pull.number, draft)));
  return { pullRequest: toPullRequest(pull, api.address.repository), notes };
}

export async function addLabelsAndReviewers(api: Api, number: number, extras: Extras): Promise<string[]> {
  const notes = await addLabels(api, number, extras.labels ?? []);
  // One at a time, as one name that is refused fails the whole request.
  for (const reviewer of extras.reviewers ?? []) notes.push(...(await requestReview(api, number, reviewer)));
  return notes;
}

export async function updatePullRequest(
  api: Api,
  number: number,
  { title, body }: { title?: string; body?: string },
): Promise<void> {
  const doing = `update pull request ${number}`;
  await api.send({ doing, method: "PATCH", path: `/pulls/${number}`, body: { title, body }, answer: z.unknown() });
}

async function create(api: Api, draft: Draft): Promise<Pull> {
  const { head, base, title, body } = draft;

  async function adoptOpenOne(): Promise<Pull | undefined> {
    const pull = await findLatest(api, head, base);
    if (pull?.state !== "open") return undefined;
    if (pull.title !== title || pull.body !== body) await updatePullRequest(api, pull.number, draft);
    return { ...pull, title, body };
  }

  try {
    return await api.send({
      doing: `open a pull request from ${head} into ${base}`,
      method: "POST",
      path: "/pulls",
      body: { head, base, title, body, ...(draft.draft && { draft: true }) },
      answer: pullSchema,
      findIfDone: adoptOpenOne,
    });
  } catch (error) {
    if (isRefusal(error, 403) && /not permitted to create/i.test(error.failure.reason)) {
      throw new UserError(
        `The branch ${head} is pushed, but GitHub Actions may not open pull requests here. Under Settings > Actions > ` +
          'General > Workflow permissions, turn on "Allow GitHub Actions to create and approve pull requests" (an ' +
          `organisation must allow it first). Or open this one yourself: ${compareLink(api.address, head, base)}`,
        { cause: error },
      );
    }
    if (!isRefusal(error, 409, 422)) throw error;
    const existing = /already exists/i.test(error.failure.reason) ? await adoptOpenOne() : undefined;
    if (existing) return existing;
    // Some plans have no drafts in private repositories.
    if (draft.draft) return create(api, { ...draft, draft: false });
    throw error;
  }
}

function addLabels(api: Api, number: number, labels: string[]): Promise<string[]> {
  return refusalAsNote(async () => {
    if (labels.length === 0) return [];
    const added = await api.send({
      doing: `add the labels ${labels.join(", ")}`,
      method: "POST",
      path: `/issues/${number}/labels`,
      body: { labels },
      answer: z.array(z.object({ name: z.string() })).catch([]),
    });
    // Gitea passes over a label that it does not know, and reports success.
    return labels
      .filter((label) => !added.some(({ name }) => name.toLowerCase() === label.toLowerCase()))
      .map((label) => `The label ${label} was not added. Create it in ${api.address.repository} first.`);
  });
}

function requestReview(api: Api, number: number, reviewer: string): Promise<string[]> {
  const [login, team] = reviewer.trim().replace(/^@/, "").split("/");
  return refusalAsNote(async () => {
    await api.send({
      doing: `ask ${reviewer} for a review`,
      method: "POST",
      path: `/pulls/${number}/requested_reviewers`,
      body: team ? { team_reviewers: [team] } : { reviewers: [login] },
      answer: z.unknown(),
    });
    return [];
  });
}

/** The pull request is open by now, so a refusal is only worth a note. */
async function refusalAsNote(request: () => Promise<string[]>): Promise<string[]> {
  try {
    return await request();
  } catch (error) {
    if (error instanceof ForgeError && error.failure.kind === "refused") return [error.message];
    throw error;
  }
}
