import { UserError } from "../../core/errors.js";
import { type Checkout, currentBranch, headCommit } from "../../git/checkout.js";
import type { Remote } from "../../git/remote.js";
import type { Env } from "../../git/run-git.js";
import { parseBranch } from "./branch-names.js";

/** The branch that pull requests go to, where none was asked for. */
export async function findBase(checkout: Checkout, remote: Remote, env: Env): Promise<string> {
  const [current, head, { tips, main }] = await Promise.all([
    currentBranch(checkout),
    headCommit(checkout),
    remote.branches(),
  ]);
  if (current) {
    const upstream = checkout.config.get(`branch.${current}.merge`)?.replace(/^refs\/heads\//, "");
    const name = [current, upstream].find((each) => each && tips.has(each));
    if (name) return parseBranch(name)?.base ?? name;
    throw new UserError(
      `The branch ${current} is not on origin, so no pull request can go to it. Push it, or give --base.`,
    );
  }
  const event = env.GITHUB_BASE_REF || /^refs\/heads\/(.+)/.exec(env.GITHUB_REF ?? "")?.[1];
  const here = [...tips].flatMap(([name, id]) => (id === head ? name : []));
  const base =
    [event, main].find((each) => each && here.includes(each)) ??
    (here.length === 1 ? here[0] : undefined) ??
    event ??
    main;
  if (base) return parseBranch(base)?.base ?? base;
  throw new UserError("HEAD is detached and origin names no default branch. Give --base.");
}
