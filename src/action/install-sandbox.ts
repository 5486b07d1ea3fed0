import { getExecOutput } from "@actions/exec";
import type { Env } from "../core/env.js";
import { messageOf, UserError } from "../core/errors.js";
import { collapse, tail } from "../core/text.js";

// A mirror that stalls would otherwise hold the job for hours, and a new runner may still be updating itself.
const UNATTENDED = ["env", "DEBIAN_FRONTEND=noninteractive", "timeout", "180"];
const APT = [...UNATTENDED, "apt-get", "-q", "-y", "-o", "DPkg::Lock::Timeout=90", "-o", "Acquire::Retries=3"];
const INSTALL = [...APT, "install", "--no-install-recommends", "bubblewrap"];
const TRY_OUT = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"];
// Ubuntu 24.04 lets only programs with an AppArmor profile use a user namespace, and has none for bubblewrap.
const ALLOW_NAMESPACES = ["sysctl", "-w", "kernel.apparmor_restrict_unprivileged_userns=0"];

/**
 * Installs and enables bubblewrap. That changes the whole machine, so it is done only on one that GitHub discards
 * after the job.
 */
export async function setUpSandbox(env: Env): Promise<void> {
  // Runners that imitate GitHub's set its variables too, on machines that people keep.
  const imitated = env.ACT || env.GITEA_ACTIONS || env.FORGEJO_ACTIONS;
  if (env.RUNNER_ENVIRONMENT !== "github-hosted" || imitated || process.platform !== "linux") return;

  const succeeds = async (command: string[]): Promise<boolean> => (await failureOf(command, env)) === undefined;
  if (!(await succeeds(["bwrap", "--version"])) && !(await succeeds(asRoot(INSTALL)))) {
    // The image's package lists are often too old to install from.
    await succeeds(asRoot([...APT, "update"]));
    const failure = await failureOf(asRoot(INSTALL), env);
    if (failure) throw new UserError(`bubblewrap could not be installed: ${failure}`);
  }
  if (await succeeds(TRY_OUT)) return;
  const failure = await failureOf(asRoot(ALLOW_NAMESPACES), env);
  if (failure) throw new UserError(`user namespaces could not be allowed: ${failure}`);
}

function asRoot(command: string[]): string[] {
  return ["sudo", "-n", ...command];
}

/** Undefined if the command succeeds. It gets none of our secrets, and none of its output reaches the log. */
async function failureOf([program = "", ...args]: string[], { PATH = "" }: Env): Promise<string | undefined> {
  try {
    const options = { env: { PATH }, cwd: "/", silent: true, ignoreReturnCode: true };
    const { exitCode, stdout, stderr } = await getExecOutput(program, args, options);
    return exitCode === 0 ? undefined : tail(collapse(stderr || stdout), 300) || `exit status ${exitCode}`;
  } catch (error) {
    return messageOf(error).replace(/\. Please verify.*/s, "");
  }
}
