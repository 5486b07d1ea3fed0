import { mkdir, realpath } from "node:fs/promises";
import { join, resolve } from "node:path";
import { inside, namesIn } from "../../config/read-files.js";
import type { Env } from "../../core/env.js";
import { headCommit } from "../../git/checkout.js";
import type { Store } from "../../git/private-store.js";
import { differencesBetween } from "../../git/read-history.js";
import { git } from "../../git/run-git.js";
import type { Instance } from "../../instance/instance.js";
import type { Invocation } from "../../runtime/session.js";

/** Below this are values such as "1" and "true", which a task may well set too. */
const SHORTEST_SECRET = 6;

/** Where tasks are loaded from, and where their MCP servers start. */
export type TrustedFolder = { top: string; cwd: string; config?: string };

/**
 * Task code runs in our process, with the key and the token, and may import any file beside it. So unless the base
 * itself is checked out, tasks come from a copy of the base, in which there is nothing of the pull request.
 */
export async function trustedFolder({ cwd, options }: Invocation, store: Store, base: string): Promise<TrustedFolder> {
  const { checkout } = store;
  const checkedOut = await headCommit(checkout);
  if (checkedOut === base) return { top: checkout.top, cwd, config: options.config };

  const folder = store.scratch("base");
  await mkdir(folder);
  const top = await realpath(folder);
  const copy = store.overlay(store.scratch("index"), top);
  await git({ ...copy, env: { ...copy.env, GIT_LFS_SKIP_SMUDGE: "1" } }, [
    "read-tree",
    "--reset",
    "-u",
    "--no-recurse-submodules",
    base,
  ]);

  const wanted = options.config ? resolve(await realpath(cwd), options.config) : join(checkout.top, "ai-tasks");
  const path = inside(checkout.top, wanted);
  if (path === undefined) return { top, cwd: top, config: wanted };
  const inCopy = { top, cwd: top, config: options.config && (path || ".") };
  if (!checkedOut || namesIn(join(top, path)).length > 0 || namesIn(wanted).length === 0) return inCopy;

  // The base has no such files, but the workflow may have put them there, as a submodule or by a second checkout.
  const ways = [path, inside(checkout.top, await realpath(wanted)) ?? path];
  return (await isTouched(store, base, checkedOut, ways)) ? inCopy : { top, cwd: top, config: wanted };
}

/** Whether two commits differ at, above or below one of these paths, in any letter case. */
async function isTouched(store: Store, from: string, to: string, paths: readonly string[]): Promise<boolean> {
  const asFolder = (path: string): string => (path ? `${path.toLowerCase()}/` : "");
  const changed = (await differencesBetween(store, from, to)).map(({ path }) => asFolder(path));
  return paths
    .map(asFolder)
    .some((folder) => changed.some((each) => each.startsWith(folder) || folder.startsWith(each)));
}

/**
 * A task's commands, such as `npm test`, run what the pull request holds. For a fork's they get nothing that could be
 * a secret or carry one away, and the model that reads its text gets no MCP server.
 */
export function confined(instance: Instance, env: Env): Instance {
  const mayBeSecret = Object.values(env).filter((each = "") => each.length >= SHORTEST_SECRET);
  // A task in code may have made a value of a variable, as in a URL with a token.
  const written = Object.entries(instance.sandbox.env).filter(
    ([name, value]) => value !== env[name] && !mayBeSecret.some((each = "") => value.includes(each)),
  );
  return {
    ...instance,
    sandbox: { network: false, read: [], env: Object.fromEntries(written) },
    agent: { ...instance.agent, mcp: undefined },
  };
}
