import type { Asked, Reply } from "./fake-github-routes.js";
import type { Store, StoredPull, StoredReview } from "./fake-github-store.js";
import { git } from "./forge-git.js";

export type CommentFields = { path: string; body: string; line: number; start_line?: number };

/** Ids below this are those of the reviews that single comments make. */
const FIRST_ID = 1000;

/** As on GitHub, one comment outside the diff, or across two of its hunks, has the whole review refused. */
export function createReview(store: Store, pull: StoredPull, { login, fields }: Asked): Reply {
  const { body = "", comments = [] } = fields;
  if (!comments.every((comment) => isInOneHunk(store, pull, comment))) {
    return { status: 422, body: { message: "Unprocessable Entity", errors: ["Line could not be resolved"] } };
  }
  const review = {
    id: FIRST_ID + store.reviews.length,
    number: pull.number,
    author: login,
    body,
    createdAt: store.now(),
  };
  store.reviews.push(review);
  for (const { start_line: firstLine, ...comment } of comments) {
    store.addLineComment(pull.number, login, { ...comment, firstLine, review: review.id });
  }
  return { status: 200, body: reviewJson(store, review) };
}

export function editReview(store: Store, id: number, { login, fields }: Asked): Reply {
  const review = store.reviews.find((each) => each.id === id && each.author === login);
  if (!review) return { status: 404, body: { message: "Not Found" } };
  review.body = fields.body ?? "";
  return { status: 200, body: reviewJson(store, review) };
}

export function reviewJson(store: Store, { id, number, author, body, createdAt }: StoredReview): object {
  const html_url = `${store.webUrl}/pull/${number}#pullrequestreview-${id}`;
  return { id, state: "COMMENTED", user: { login: author }, body, html_url, submitted_at: createdAt };
}

function isInOneHunk(store: Store, pull: StoredPull, { path, line, start_line }: CommentFields): boolean {
  if (start_line !== undefined && start_line >= line) return false;
  const diff = git(store.folder, "diff", `${pull.base}...refs/pull/${pull.number}/head`, "--", path);
  return [...diff.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm)].some(
    ([, start, length = 1]) => Number(start) <= (start_line ?? line) && line < Number(start) + Number(length),
  );
}
