import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type ConfigDirectory, findConfigFiles } from "../../config/find-config-files.js";
import { inside } from "../../config/read-files.js";
import { UserError } from "../../core/errors.js";
import { type Checkout, findCheckout } from "../../git/checkout.js";
import type { Invocation } from "../../runtime/session.js";
import { type Earlier, readEarlier } from "./write-workflows.js";

const DEFAULT_DIRECTORY = "ai-tasks";

/** `directory` is the config directory, from the top of the repository. */
export type Repository = { checkout: Checkout; config: ConfigDirectory; directory: string; earlier: Earlier };

export async function openRepository({ cwd, env, options }: Invocation): Promise<Repository> {
  const checkout = await findCheckout(cwd, env);
  const earlier = readEarlier(checkout.top);
  const path = options.config
    ? resolve(cwd, options.config)
    : resolve(checkout.top, earlier.inputs.config ?? DEFAULT_DIRECTORY);
  const config: ConfigDirectory = existsSync(path)
    ? findConfigFiles(checkout.top, cwd, path)
    : { path, exists: false, tasks: new Map(), targets: new Map() };
  const directory = inside(checkout.top, config.path);
  if (directory === undefined) throw new UserError(`${path} is outside the repository, so no workflow could read it.`);
  return { checkout, config, directory, earlier };
}

/** What to give as `config`, or undefined for the default directory. */
export function configInput(directory: string): string | undefined {
  return directory === DEFAULT_DIRECTORY ? undefined : directory || ".";
}
