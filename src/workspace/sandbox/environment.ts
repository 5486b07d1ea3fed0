import type { Env } from "../../core/env.js";
import { TOOLCHAIN_VARIABLES } from "./find-toolchains.js";

// The basics of a shell, the locale, and the version of a toolchain. Any other variable may be a secret.
const PASSED_ON =
  /^(PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|CI|TMPDIR|(PYENV|RBENV|NODENV)_VERSION|(RUSTUP_|GO)TOOLCHAIN)$/;
const PROXY = /^(https?|all|no)_proxy$/i;

/** What every command gets, before `sandbox.env`. */
export function baseEnvironment(env: Env, network: boolean): Record<string, string> {
  const inherited: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) {
    if (value === undefined) continue;
    const isProxyWithoutLogin = PROXY.test(name) && !value.includes("@");
    if (PASSED_ON.test(name) || TOOLCHAIN_VARIABLES.has(name) || (network && isProxyWithoutLogin)) {
      inherited[name] = value;
    }
  }
  return {
    ...inherited,
    // These would otherwise ask a registry before they run what is installed.
    ...(network ? {} : { UV_NO_SYNC: "1", CARGO_NET_OFFLINE: "true" }),
  };
}
