import { mkdtempSync, realpathSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../core/errors.js";
import { hash } from "../core/hash.js";
import type { Secrets } from "../core/redact.js";
import type { ProgressEvent } from "../core/run-result.js";
import type { ForgeContext } from "../delivery/forge-context.js";
import { isRunning } from "../delivery/local/lock.js";
import { type Checkout, findCheckout } from "../git/checkout.js";
import type { Person } from "../git/make-commits.js";
import { Store } from "../git/private-store.js";
import { git } from "../git/run-git.js";
import { locateForge, slugOf } from "../github/locate-forge.js";
import { unlock } from "../workspace/disk-paths.js";
import type { Env, Options } from "./options.js";

/** What the command line or the Action gives every command. */
export type Invocation = {
  cwd: string;
  env: Env;
  options: Options;
  secrets: Secrets;
  apiKey?: string;
  token?: string;
  maintainers?: string[];
  /** Called once if a command needs the sandbox and it does not work. */
  setUpSandbox?(): Promise<void>;
  /** Aborts, with a `Stopped`, on SIGINT or SIGTERM. */
  signal: AbortSignal;
  emit(event: ProgressEvent): void;
};

export type Session = {
  checkout: Checkout;
  store: Store;
  /** `owner/name` of origin. */
  slug?: string;
  connect(): Promise<ForgeContext>;
};

/** Opens the checkout and a private store for the time of `use`. */
export async function withSession<T>(invocation: Invocation, use: (session: Session) => Promise<T>): Promise<T> {
  const { env, secrets, token } = invocation;
  const checkout = await findCheckout(invocation.cwd, env);
  const written = checkout.config.get("remote.origin.url");
  const origin = written && (await git(checkout, ["remote", "get-url", "origin"]));
  const web = origin && /^https?:/i.test(origin) && URL.canParse(origin) ? new URL(origin) : undefined;
  secrets.add(web?.password);
  const known = [written, origin].find((url) => url && slugOf(url));

  const tidied = removeAbandoned();
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `${folderPrefix()}${process.pid}-`)));
  const store = new Store(checkout, folder, web && token ? authorisation(web, token) : []);
  const connect = async (): Promise<ForgeContext> => {
    if (!origin) throw new UserError("Publishing needs a remote named origin.");
    if (!token)
      throw new UserError("Publishing needs a token that may push and open pull requests. Set AI_TASKS_GITHUB_TOKEN.");
    const [{ Forge }, { Remote }] = await Promise.all([import("../github/forge.js"), import("../git/remote.js")]);
    const forge = new Forge(locateForge(known ?? origin, env), token);
    const { serverUrl, repository } = forge.address;
    const buildUrl =
      env.AI_TASKS_BUILD_URL || (env.GITHUB_RUN_ID && `${serverUrl}/${repository}/actions/runs/${env.GITHUB_RUN_ID}`);
    const maintainers = invocation.maintainers ?? [];
    return {
      store,
      remote: new Remote(store),
      forge,
      author: authorOf(checkout, env),
      redact: secrets.redact,
      maintainers,
      buildUrl,
    };
  };
  try {
    return await use({ checkout, store, slug: known && slugOf(known), connect });
  } finally {
    // A snapshot that nobody came to need may still be writing into the folder.
    await store.workingTree?.catch(() => {});
    store.close();
    await Promise.all([remove(folder), tidied]);
  }
}

/** The checkout step may have left its own header, and two are refused. Only a key as specific as its own resets it. */
function authorisation(origin: URL, token: string): [string, string][] {
  const key = `http.${origin.origin}/.extraheader`;
  return [
    [key, ""],
    [key, `AUTHORIZATION: basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`],
  ];
}

function authorOf({ config }: Checkout, env: Env): Person {
  const fallback: Person = env.GITHUB_ACTIONS
    ? { name: "github-actions[bot]", email: "41898282+github-actions[bot]@users.noreply.github.com" }
    : { name: "ai-tasks", email: "ai-tasks@localhost" };
  return {
    name: env.AI_TASKS_GIT_NAME || config.get("user.name") || fallback.name,
    email: env.AI_TASKS_GIT_EMAIL || config.get("user.email") || fallback.email,
  };
}

const folderPrefix = (): string => `ai-tasks-run-${hash(hostname())}-`;

/** A killed run cannot remove its workbench, which may be large, so the next one does. */
async function removeAbandoned(): Promise<void> {
  const prefix = folderPrefix();
  for (const name of await readdir(tmpdir()).catch(() => [])) {
    if (name.startsWith(prefix) && !isRunning(Number.parseInt(name.slice(prefix.length), 10)))
      await remove(join(tmpdir(), name));
  }
}

async function remove(folder: string): Promise<void> {
  const removeAll = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 2 });
  try {
    await removeAll().catch(() => {
      // A command may have made part of the workbench read-only, as Go does with its modules.
      unlock(folder);
      return removeAll();
    });
  } catch {
    // It is another user's, which is no reason to fail the run.
  }
}
