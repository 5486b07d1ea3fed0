import type { Env } from "../core/env.js";
import { lazy } from "../core/lazy.js";
import type { Secrets } from "../core/redact.js";
import type { Snapshot } from "../core/snapshot.js";
import type { Store } from "../git/private-store.js";
import { snapshotWorkingTree } from "../git/working-tree.js";
import type { CommandResult } from "../instance/conversation.js";
import type { Instance } from "../instance/instance.js";
import { Sandbox } from "./sandbox/bubblewrap.js";
import { baseEnvironment } from "./sandbox/environment.js";
import { NoSandbox } from "./sandbox/no-sandbox.js";
import type { ShellCommand } from "./sandbox/run-command.js";
import { buildsSlowly } from "./workbench/build-caches.js";
import { Workbench } from "./workbench/workbench.js";

export type SandboxChoice = { wanted: boolean; setUp?(): Promise<void> };

/** The setting `sandbox.read`. Paths inside the repository are from its top, and those outside are absolute. */
export type Readable = { inside: string[]; outside: string[] };

/** What a run's tasks share for their commands. Tasks that name the same ignored paths share a workbench. */
export class SharedCommands {
  private readonly runner: Sandbox | NoSandbox;
  private readonly workbenches = new Map<string, Workbench>();
  /** The checkout's own files, as they were when the first command needed them. */
  private readonly untouchedFiles = lazy(() => snapshotWorkingTree(this.store));

  constructor(
    private readonly store: Store,
    private readonly env: Env,
    sandbox: SandboxChoice,
    private readonly secrets: Secrets,
  ) {
    this.runner = sandbox.wanted ? new Sandbox(store, env, sandbox.setUp) : new NoSandbox(store);
  }

  workbenchFor({ inside }: Readable): Workbench {
    const key = JSON.stringify(inside);
    const workbench =
      this.workbenches.get(key) ??
      new Workbench(this.store, inside, this.runner instanceof Sandbox, this.untouchedFiles);
    this.workbenches.set(key, workbench);
    return workbench;
  }

  async probe(): Promise<void> {
    if (this.runner instanceof Sandbox) await this.runner.probe();
  }

  /** The output is redacted here, before anyone can cut a secret in two. */
  async run(command: ShellCommand, { root, sandbox }: Instance, readable: Readable): Promise<CommandResult> {
    const { runner, secrets } = this;
    const { network } = sandbox;
    const { directory, linkTargets, cacheFolder, keepsCaches, collectsChanges } = this.workbenchFor(readable);
    const env = {
      ...baseEnvironment(this.env, network),
      // Bytecode that would be thrown away is not worth writing, and where git does not ignore it, it would join a fix.
      ...(keepsCaches && !collectsChanges ? {} : { PYTHONDONTWRITEBYTECODE: "1" }),
      ...(runner instanceof Sandbox ? runner.variables() : {}),
      ...sandbox.env,
      ...command.env,
    };
    const options = {
      workbench: directory,
      caches: cacheFolder.directory,
      root,
      network,
      read: readable.outside,
      linkTargets,
    };
    const result = await runner.run({ ...command, env }, options);
    const { output, stdout = "", stderr = "" } = result;
    // The output may be a file's new text, so its credentials stay until it is stored or shown.
    await secrets.loadRules();
    secrets.notice(output);
    const apart = command.outputsApart && { stdout: secrets.redactHeld(stdout), stderr: secrets.redactHeld(stderr) };
    return { ...result, output: secrets.redactHeld(output), ...apart };
  }

  /** Undefined if warming up is not worth it, or has been done for this `kind` of command. */
  async filesToWarmUpOn(workbench: Workbench, kind: string, files: Snapshot): Promise<Snapshot | undefined> {
    if (workbench.warmedUpFor.has(kind)) return undefined;
    workbench.warmedUpFor.add(kind);
    if (!buildsSlowly(files) || (await workbench.isUntouched(files))) return undefined;
    return this.untouchedFiles();
  }
}
