import type { Env } from "../core/env.js";
import { UserError } from "../core/errors.js";
import type { Secrets } from "../core/redact.js";
import type { ProgressEvent } from "../core/run-result.js";
import type { ForgeContext } from "../delivery/forge-context.js";
import { type Checkout, findCheckout, isOn } from "../git/checkout.js";
import type { Person } from "../git/make-commits.js";
import { Store } from "../git/private-store.js";
import { locateForge, slugOf } from "../github/locate-forge.js";
import { type Options, parseVariable } from "./option-table.js";
import { makeTemporaryFolder, removeAbandonedFolders, removeFolder } from "./temporary-folder.js";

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

/** The repository that a command works on. `connect` reaches its forge. */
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
  const configuredUrl = checkout.config.get("remote.origin.url");
  const effectiveUrl = checkout.originUrl;
  const isHttp = effectiveUrl && /^https?:/i.test(effectiveUrl) && URL.canParse(effectiveUrl);
  const httpUrl = isHttp ? new URL(effectiveUrl) : undefined;
  secrets.add(httpUrl?.password);
  const urlWithSlug = [configuredUrl, effectiveUrl].find((url) => url && slugOf(url));

  const tidying = removeAbandonedFolders();
  const folder = makeTemporaryFolder();
  const store = new Store(checkout, folder, httpUrl && token ? authorisation(httpUrl, token) : []);
  const connect = (): Promise<ForgeContext> => connectToForge(invocation, store, urlWithSlug ?? effectiveUrl);
  try {
    return await use({ checkout, store, slug: urlWithSlug && slugOf(urlWithSlug), connect });
  } finally {
    // A snapshot that nobody came to need may still be writing into the folder.
    await store.workingTree?.catch(() => {});
    store.close();
    await Promise.all([removeFolder(folder), tidying]);
  }
}

async function connectToForge(invocation: Invocation, store: Store, originUrl?: string): Promise<ForgeContext> {
  const { env, secrets, token, maintainers = [] } = invocation;
  if (!originUrl) throw new UserError("Publishing needs a remote named origin.");
  if (!token) {
    throw new UserError("Publishing needs a token that may push and open pull requests. Set AI_TASKS_GITHUB_TOKEN.");
  }
  const [{ Forge }, { Remote }] = await Promise.all([import("../github/forge.js"), import("../git/remote.js")]);
  const forge = new Forge(locateForge(originUrl, env), token);
  const { serverUrl, repository } = forge.address;
  const buildUrl =
    env.AI_TASKS_BUILD_URL || (env.GITHUB_RUN_ID && `${serverUrl}/${repository}/actions/runs/${env.GITHUB_RUN_ID}`);
  const author = authorOf(store.checkout, env);
  const signCommits = invocation.options.signCommits ?? parseVariable("signCommits", "AI_TASKS_SIGN_COMMITS", env);
  if (signCommits && !isOn(store.checkout, "commit.gpgsign") && !(await forge.commitSigner())) {
    throw new UserError("Only GitHub signs commits for sign-commits. Here, set the checkout up to sign with a key.");
  }
  const remote = new Remote(store);
  const redaction = { redact: secrets.redact, loadRules: () => secrets.loadRules() };
  return { store, remote, forge, author, ...redaction, maintainers, signCommits, buildUrl };
}

/**
 * Git settings that send our token. actions/checkout may have left a header of its own, and servers refuse two. An empty
 * value clears that one, but only under a key that is as specific as its own.
 */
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
