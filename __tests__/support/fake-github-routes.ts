import { createCommit } from "./fake-github-commits.js";
import { type CommentFields, createReview, editReview, reviewJson } from "./fake-github-reviews.js";
import type { Store, StoredComment, StoredLineComment, StoredPull } from "./fake-github-store.js";
import { OWNER, TEAM, WRITE_ONLY_BOT } from "./forge.js";
import { git } from "./forge-git.js";

export type Switches = {
  /** False is the repository setting that stops Actions from opening pull requests. */
  actionsMayOpen: boolean;
  drafts: boolean;
  /** GitHub does not say whether its `head` filter matches a branch that is gone. */
  filterFindsDeletedBranches: boolean;
  /** False leaves only pull requests and their conversation, as a minimal server has. */
  extras: boolean;
  /** The branches on which a ruleset requires signatures. It is only listed, and stops no push. */
  needSignatures: string[];
  /** False is how GitHub treats a personal token. */
  signs: boolean;
};

type Fields = Partial<{
  head: string;
  base: string;
  title: string;
  body: string;
  draft: boolean;
  state: "open" | "closed";
  labels: string[];
  reviewers: string[];
  team_reviewers: string[];
  comments: CommentFields[];
}>;

/** `route` is the method and the path below the repository: `POST /pulls`. */
export type Asked = { route: string; url: URL; login: string; fields: Fields };
export type Reply = { status: number; body: unknown; headers?: Record<string, string> };

export const NOT_FOUND: Reply = { status: 404, body: { message: "Not Found" } };
const LONGEST_BODY = 65_536;

export function answer(store: Store, switches: Switches, asked: Asked): Reply {
  if ([...(asked.fields.body ?? "")].length > LONGEST_BODY) {
    return invalid(`body is too long (maximum is ${LONGEST_BODY} characters)`);
  }
  if (asked.route === "GET /pulls") return listPulls(store, switches, asked.url);
  if (asked.route === "POST /pulls") return createPull(store, switches, asked);
  if (asked.route === "POST /git/commits" && switches.extras)
    return createCommit(store, switches.signs, asked.login, asked.fields);

  const branch = /^GET \/rules\/branches\/(.+)$/.exec(asked.route)?.[1];
  if (branch) return switches.extras ? listRules(switches, asked.url, decodeURIComponent(branch)) : NOT_FOUND;

  const login = /^GET \/collaborators\/([^/]+)\/permission$/.exec(asked.route)?.[1];
  if (login) return permission(store, asked, decodeURIComponent(login));

  const pull = store.pulls[Number(/\d+/.exec(asked.route)) - 1];
  const route = asked.route.replace(/\d+/, "N");
  if (!pull) return NOT_FOUND;
  return basic(store, pull, route, asked) ?? (switches.extras ? extra(store, pull, route, asked) : NOT_FOUND);
}

function basic(store: Store, pull: StoredPull, route: string, { url, login, fields }: Asked): Reply | undefined {
  switch (route) {
    case "GET /pulls/N":
      return { status: 200, body: { ...pullJson(store, pull), merged: store.stateOf(pull) === "merged" } };
    case "PATCH /pulls/N":
      if (fields.state === "open" && store.stateOf(pull) !== "open") return invalid("state cannot be changed.");
      if (fields.state === "closed" && store.stateOf(pull) === "open") store.setState(pull, "closed");
      Object.assign(pull, { title: fields.title ?? pull.title, body: fields.body ?? pull.body });
      return { status: 200, body: pullJson(store, pull) };
    case "GET /issues/N/comments": {
      const since = Date.parse(url.searchParams.get("since") ?? "") || 0;
      const comments = store.comments.filter(
        ({ number, createdAt, updatedAt = createdAt }) => number === pull.number && Date.parse(updatedAt) >= since,
      );
      return page(url, comments, (comment) => commentJson(store, comment));
    }
    case "POST /issues/N/comments":
      if (!fields.body?.trim()) return invalid("Body cannot be blank");
      return { status: 201, body: commentJson(store, store.addComment(pull.number, login, fields.body)) };
    default:
      return undefined;
  }
}

function extra(store: Store, pull: StoredPull, route: string, asked: Asked): Reply {
  const { url, login, fields } = asked;
  const reviewId = /^PUT \/pulls\/N\/reviews\/(\d+)$/.exec(route)?.[1];
  if (reviewId) return editReview(store, Number(reviewId), asked);
  // Each comment on a line is a review of its own, and only its author sees one that is pending.
  const onLines = store.lineComments.filter(
    (one) => one.number === pull.number && (!one.pending || one.author === login),
  );
  switch (route) {
    case "GET /pulls/N/comments":
      return page(url, onLines, (comment) => lineCommentJson(store, comment));
    case "GET /pulls/N/reviews": {
      const single = onLines.filter(({ review }) => !review);
      const reviews = [
        ...single.map(({ id, pending }) => ({ id, state: pending ? "PENDING" : "COMMENTED" })),
        ...store.reviews.filter(({ number }) => number === pull.number).map((review) => reviewJson(store, review)),
      ];
      return page(url, reviews, (review) => review);
    }
    case "POST /pulls/N/reviews":
      return createReview(store, pull, asked);
    case "POST /issues/N/labels":
      pull.labels = [...new Set([...pull.labels, ...(fields.labels ?? [])])];
      return { status: 200, body: pull.labels.map((name) => ({ name })) };
    case "POST /pulls/N/requested_reviewers": {
      const { reviewers = [], team_reviewers: teams = [] } = fields;
      if (!reviewers.every((name) => store.access.has(name)) || teams.some((team) => team !== TEAM)) {
        return { status: 422, body: { message: "Reviews may only be requested from collaborators." } };
      }
      pull.reviewers = [...new Set([...pull.reviewers, ...reviewers, ...teams])];
      return { status: 201, body: pullJson(store, pull) };
    }
    default:
      return NOT_FOUND;
  }
}

function listPulls(store: Store, switches: Switches, url: URL): Reply {
  const { state = "open", head = "", base } = Object.fromEntries(url.searchParams);
  const findable = switches.filterFindsDeletedBranches ? undefined : store.branches();
  const pulls = store.pulls
    .filter((pull) => state === "all" || (state === "open") === (store.stateOf(pull) === "open"))
    .filter((pull) => !base || pull.base === base)
    // A branch with no owner before it is ignored.
    .filter((pull) => !head.includes(":") || (labelOf(pull) === head && (findable?.includes(pull.head) ?? true)));
  return page(url, pulls.reverse(), (pull) => pullJson(store, pull));
}

function createPull(store: Store, switches: Switches, { login, fields }: Asked): Reply {
  const { base = "", title = "", body = "", draft = false } = fields;
  const head = (fields.head ?? "").replace(`${OWNER}:`, "");
  if (!switches.actionsMayOpen) {
    return { status: 403, body: { message: "GitHub Actions is not permitted to create or approve pull requests." } };
  }
  const branches = store.branches();
  const field = title ? (branches.includes(head) ? (branches.includes(base) ? "" : "base") : "head") : "title";
  if (field) return { status: 422, body: { message: "Validation Failed", errors: [{ field, code: "invalid" }] } };
  if (draft && !switches.drafts) return invalid("Draft pull requests are not supported in this repository.");
  if (store.pulls.some((one) => !one.fork && one.head === head && one.base === base && store.stateOf(one) === "open")) {
    return invalid(`A pull request already exists for ${OWNER}:${head}.`);
  }
  if (!git(store.folder, "rev-list", "-1", `refs/heads/${base}..refs/heads/${head}`)) {
    return invalid(`No commits between ${base} and ${head}`);
  }
  const pull = store.addPull({ head, base, title, body, draft, author: login }, `refs/heads/${head}`);
  return { status: 201, body: pullJson(store, pull) };
}

function listRules({ needSignatures }: Switches, url: URL, branch: string): Reply {
  const types = needSignatures.includes(branch) ? ["deletion", "required_signatures"] : [];
  return page(url, types, (type) => ({ type, ruleset_source_type: "Repository", ruleset_id: 1 }));
}

function permission(store: Store, asked: Asked, login: string): Reply {
  if (asked.login === WRITE_ONLY_BOT && login !== asked.login) {
    return { status: 403, body: { message: "Resource not accessible by integration" } };
  }
  const access = [...store.access].find(([name]) => name.toLowerCase() === login.toLowerCase())?.[1];
  return access ? { status: 200, body: { permission: access, role_name: access, user: { login } } } : NOT_FOUND;
}

function invalid(message: string): Reply {
  return { status: 422, body: { message: "Validation Failed", errors: [{ code: "custom", message }] } };
}

function page<T>(url: URL, items: T[], toJson: (item: T) => object): Reply {
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
  const number = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(number + 1));
  const headers = number * size < items.length ? { link: `<${next}>; rel="next"` } : undefined;
  return { status: 200, body: items.slice((number - 1) * size, number * size).map(toJson), headers };
}

function labelOf(pull: StoredPull): string {
  return `${pull.fork ?? OWNER}:${pull.head}`;
}

function pullJson(store: Store, pull: StoredPull): object {
  const { number, state, url, title, body, draft, labels } = store.seen(pull);
  return {
    number,
    title,
    draft,
    body: body || null,
    html_url: url,
    state: state === "open" ? "open" : "closed",
    merged_at: state === "merged" ? "2026-01-01T00:00:00Z" : null,
    user: { login: pull.author },
    labels: labels.map((name) => ({ name })),
    head: {
      ref: pull.head,
      sha: store.headOf(pull),
      label: labelOf(pull),
      repo: { full_name: store.slug.replace(OWNER, pull.fork ?? OWNER) },
    },
    base: { ref: pull.base, label: `${OWNER}:${pull.base}`, repo: { full_name: store.slug } },
  };
}

function commentJson(store: Store, { id, number, author, body, createdAt }: StoredComment, anchor = "issuecomment-") {
  const html_url = `${store.webUrl}/pull/${number}#${anchor}${id}`;
  return { id, body, html_url, user: { login: author }, created_at: createdAt };
}

function lineCommentJson(store: Store, comment: StoredLineComment): object {
  const { id, path, line, side, hunk } = comment;
  return {
    ...commentJson(store, comment, "discussion_r"),
    path,
    line,
    original_line: line,
    side: side === "old" ? "LEFT" : "RIGHT",
    // Counted in the diff, unlike Gitea's field of the same name.
    position: hunk.split("\n").length - 1,
    subject_type: "line",
    diff_hunk: hunk,
    pull_request_review_id: comment.review ?? id,
    start_line: comment.firstLine,
    in_reply_to_id: comment.replyTo,
  };
}
