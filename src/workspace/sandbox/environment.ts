import type { Env } from "../../git/run-git.js";
import { TOOLCHAIN_VARIABLES } from "./find-toolchains.js";

// Beside where toolchains are, only which to pick and how to speak. Any other variable may be a secret.
const PASSED_ON =
  /^(PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|CI|TMPDIR|(PYENV|RBENV|NODENV)_VERSION|(RUSTUP_|GO)TOOLCHAIN)$/;
const PROXY = /^(https?|all|no)_proxy$/i;

/** What every command gets, before `sandbox.env`. */
export function baseEnvironment(env: Env, network: boolean): Record<string, string> {
  const passes = (name: string, value: string): boolean =>
    PASSED_ON.test(name) || TOOLCHAIN_VARIABLES.has(name) || (network && PROXY.test(name) && !value.includes("@"));
  const inherited = Object.entries(env).flatMap(([name, value]) =>
    value !== undefined && passes(name, value) ? [[name, value]] : [],
  );
  return {
    ...Object.fromEntries(inherited),
    // Python trusts its cache while a file's size and second stay the same, as they may across a fix.
    PYTHONDONTWRITEBYTECODE: "1",
    // These would otherwise ask a registry before they run what is installed.
    ...(network ? {} : { UV_NO_SYNC: "1", CARGO_NET_OFFLINE: "true" }),
  };
}
