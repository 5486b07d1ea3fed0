import type { Env } from "../../core/env.js";
import { UserError } from "../../core/errors.js";
import type { Checkout } from "../../git/checkout.js";
import { currentBranch, headCommit } from "../../git/checkout.js";
import type { Remote } from "../../git/remote.js";
import { parseBranch } from "./branch-names.js";

/** The branch that pull requests go to, where none was asked for. On a report branch, that is its own base. */
export async function findBaseBranch(checkout: Checkout, remote: Remote, env: Env): Promise<string> {
  const [current, head, onOrigin] = await Promise.all([
    currentBranch(checkout),
    headCommit(checkout),
    remote.branches(),
  ]);
  const name = current ? nameOnOrigin(checkout, current, onOrigin) : branchAtDetachedHead(head, onOrigin, env);
  return parseBranch(name)?.base ?? name;
}

type OriginBranches = Awaited<ReturnType<Remote["branches"]>>;

function nameOnOrigin({ config }: Checkout, current: string, { tips }: OriginBranches): string {
  const upstream = config.get(`branch.${current}.merge`)?.replace(/^refs\/heads\//, "");
  const name = [current, upstream].find((each) => each && tips.has(each));
  if (name) return name;
  throw new UserError(
    `The branch ${current} is not on origin, so no pull request can go to it. Push it, or give --base.`,
  );
}

function branchAtDetachedHead(head: string | undefined, { tips, main }: OriginBranches, env: Env): string {
  const fromEvent = env.GITHUB_BASE_REF || /^refs\/heads\/(.+)/.exec(env.GITHUB_REF ?? "")?.[1];
  const atHead = [...tips.keys()].filter((name) => tips.get(name) === head);
  const likelyAtHead = [fromEvent, main].find((name) => name && atHead.includes(name));
  const onlyAtHead = atHead.length === 1 ? atHead[0] : undefined;
  const name = likelyAtHead ?? onlyAtHead ?? fromEvent ?? main;
  if (name) return name;
  throw new UserError("HEAD is detached and origin names no default branch. Give --base.");
}
