import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../core/env.js";
import { messageOf, UserError } from "../../core/errors.js";
import { collapse, tail } from "../../core/text.js";
import type { Store } from "../../git/private-store.js";
import type { CommandResult } from "../../instance/conversation.js";
import { absolutePathsIn, isInside, isProgram, realPath } from "../disk-paths.js";
import type { Mounts } from "./mounts.js";
import { runCommand, type ShellCommand } from "./run-command.js";
import { type ExtraPaths, homesOf, planMounts } from "./visible-paths.js";

type SandboxOptions = ExtraPaths & {
  /** Mounted at the checkout's own path. */
  workbench: string;
  /** Mounted at `CACHES`. */
  caches: string;
  /** The working directory, from the top of the repository. */
  root: string;
  network: boolean;
};

// Root would keep its capabilities, and a command that shares our terminal could type into it.
const ISOLATION = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"];
const CACHES = "/tmp/.ai-tasks-caches";
const PROBE_TIMEOUT = 60_000;

/** Bubblewrap, around one command at a time. */
export class Sandbox {
  private probed?: Promise<string>;
  private emptyFile?: string;
  private readonly mountsByExtraPaths = new Map<string, Mounts>();

  constructor(
    private readonly store: Store,
    private readonly env: Env,
    /** Tried once, if the sandbox does not work as it is. */
    private readonly setUp?: () => Promise<void>,
  ) {}

  /** The path of a `bwrap` that has been seen to work. Otherwise it throws a `UserError` that says what to do. */
  probe(): Promise<string> {
    this.probed ??= this.findWorkingBwrap()
      .catch(async (error: unknown) => {
        if (!this.setUp) throw error;
        await this.setUp();
        return this.findWorkingBwrap();
      })
      .catch((error: unknown) => {
        throw new UserError(noSandboxMessage(messageOf(error)), { cause: error });
      });
    return this.probed;
  }

  async run(command: ShellCommand, sandbox: SandboxOptions): Promise<CommandResult> {
    const { workbench, caches, root, network, ...extraPaths } = sandbox;
    const { top } = this.store.checkout;
    const options = [
      ...(network ? ["--share-net"] : []),
      ...this.mountArguments(extraPaths),
      ...["--bind", caches, CACHES],
      ...["--bind", workbench, top, "--remount-ro", "/", "--chdir", join(top, root)],
    ];
    const result = await this.start(await this.probe(), options, command);
    if (result.exitCode === 1 && result.output.startsWith(`bwrap: execvp ${command.program}: No such file`)) {
      throw new UserError(
        `${command.program} was not found in the sandbox. If it is installed, name its folder in sandbox.read.`,
      );
    }
    return result;
  }

  /** The variables that differ inside, where the home and the temporary directory are new and empty. */
  variables(): Record<string, string> {
    return { HOME: homesOf(this.env)[0] ?? "/tmp", TMPDIR: "/tmp", GOCACHE: join(CACHES, "go") };
  }

  private async findWorkingBwrap(): Promise<string> {
    if (process.platform !== "linux") throw new Error("bubblewrap runs only on Linux");
    // `npx` puts folders of the checkout on the path, and the repository does not get to supply its own sandbox.
    const bwrap = absolutePathsIn(this.env.PATH)
      .map((folder) => join(folder, "bwrap"))
      .find((path) => isProgram(path) && !isInside(this.store.checkout.top, realPath(path) ?? path));
    if (!bwrap) throw new Error("bwrap is not on PATH");
    const command = {
      program: "/bin/sh",
      args: ["-c", ":"],
      timeout: PROBE_TIMEOUT,
      signal: new AbortController().signal,
    };
    const { exitCode, output } = await this.start(bwrap, this.mountArguments({ read: [], linkTargets: [] }), command);
    if (exitCode !== 0) throw new Error(tail(collapse(output), 300) || "bwrap failed, and did not say why");
    return bwrap;
  }

  private mountArguments(extraPaths: ExtraPaths): string[] {
    const key = JSON.stringify([extraPaths.read, extraPaths.linkTargets]);
    const mounts = this.mountsByExtraPaths.get(key) ?? planMounts(this.store, this.env, extraPaths);
    this.mountsByExtraPaths.set(key, mounts);
    if (!this.emptyFile) {
      this.emptyFile = this.store.scratch("blank");
      writeFileSync(this.emptyFile, "");
    }
    const files = mounts.toBubblewrapArguments(this.emptyFile, this.store.checkout.top);
    return [...files, "--dev", "/dev", "--proc", "/proc"];
  }

  /**
   * Bubblewrap starts outside the sandbox, so it gets no variable that could make it load other code. The command's
   * own go through a pipe, which keeps them out of the process list.
   */
  private start(bwrap: string, options: string[], command: ShellCommand): Promise<CommandResult> {
    const { program, args, env = {} } = command;
    const variables = Object.entries(env).flatMap(([name, value]) => ["--setenv", name, value]);
    const all = [...ISOLATION, ...options, ...variables];
    if (all.some((option) => option.includes("\0"))) throw new UserError("A variable cannot hold a NUL character.");
    const piped = all.map((option) => `${option}\0`).join("");
    const wrapped = { ...command, program: bwrap, args: ["--args", "3", "--", program, ...args], env: {} };
    return runCommand(wrapped, "/", piped);
  }
}

function noSandboxMessage(reason: string): string {
  const remedy = /uid map|RTM_NEWADDR|namespace|not permitted/i.test(reason)
    ? "Install bubblewrap and allow user namespaces (on Ubuntu: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0)"
    : "Install bubblewrap (on Debian and Ubuntu: sudo apt-get install bubblewrap)";
  return (
    `Commands run in a sandbox, and there is none here: ${reason.replace(/\.$/, "")}. ${remedy}, or let commands run ` +
    "unconfined with the flag --sandbox none or the Action's input sandbox: none."
  );
}
