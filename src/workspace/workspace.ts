import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Env } from "../core/env.js";
import { ancestors, isHidden } from "../core/paths.js";
import type { Secrets } from "../core/redact.js";
import type { Snapshot } from "../core/snapshot.js";
import { ignoredAmong } from "../git/checkout.js";
import type { Store } from "../git/private-store.js";
import { snapshotWorkingTree } from "../git/working-tree.js";
import type { CommandResult } from "../instance/conversation.js";
import type { Instance } from "../instance/instance.js";
import { isInside, pathWithin, realPath } from "./disk-paths.js";
import { notBuiltAmong, withIgnoredUnits } from "./ignored-units.js";
import { Sandbox } from "./sandbox/bubblewrap.js";
import { baseEnvironment } from "./sandbox/environment.js";
import { NoSandbox } from "./sandbox/no-sandbox.js";
import type { ShellCommand } from "./sandbox/run-command.js";
import { buildsSlowly } from "./workbench/build-caches.js";
import { Workbench } from "./workbench/workbench.js";

const HOME_PREFIX = /^(~|\$HOME|\$\{HOME\})(?=\/|$)/;

/** What a run's tasks share on disk. Tasks that name the same ignored paths share a workbench. */
export class Workspaces {
  readonly runner: Sandbox | NoSandbox;
  private readonly workbenches = new Map<string, Workbench>();
  private untouched?: Promise<Snapshot>;

  constructor(
    readonly store: Store,
    readonly env: Env,
    sandbox: { wanted: boolean; setUp?(): Promise<void> },
    readonly secrets: Secrets,
  ) {
    this.runner = sandbox.wanted ? new Sandbox(store, env, sandbox.setUp) : new NoSandbox(store);
  }

  for(instance: Instance): Workspace {
    this.secrets.addVariables(instance.sandbox.env);
    return new Workspace(this, instance);
  }

  /** The checkout's own files, as they were when the first command needed them. */
  untouchedFiles(): Promise<Snapshot> {
    this.untouched ??= snapshotWorkingTree(this.store);
    return this.untouched;
  }

  workbenchFor(requested: readonly string[]): Workbench {
    const key = JSON.stringify(requested);
    const workbench =
      this.workbenches.get(key) ??
      new Workbench(this.store, requested, this.runner instanceof Sandbox, () => this.untouchedFiles());
    this.workbenches.set(key, workbench);
    return workbench;
  }
}

/** All that one instance's hooks reach beyond a snapshot: ignored files, and commands. */
export class Workspace {
  private ownWorkbench?: Workbench;
  private readonly ignoredByPath = new Map<string, Promise<boolean>>();
  /** The setting `sandbox.read`. Paths inside the repository are from its top, and those outside are absolute. */
  private readonly readable: { inside: string[]; outside: string[] } = { inside: [], outside: [] };

  constructor(
    private readonly shared: Workspaces,
    private readonly instance: Instance,
  ) {
    const { top } = shared.store.checkout;
    for (const written of instance.sandbox.read) {
      const expanded = written.replace(HOME_PREFIX, () => shared.env.HOME ?? homedir());
      const path = resolve(top, this.root, expanded);
      const within = pathWithin(top, path);
      if (within === undefined) this.readable.outside.push(path);
      else this.readable.inside.push(within || "**");
    }
  }

  get root(): string {
    return this.instance.root;
  }

  get workbench(): Workbench {
    this.ownWorkbench ??= this.shared.workbenchFor(this.readable.inside);
    return this.ownWorkbench;
  }

  get sandboxed(): boolean {
    return this.shared.runner instanceof Sandbox;
  }

  /** Throws a `UserError` that says what to do if commands cannot run here. */
  async probe(): Promise<void> {
    if (this.shared.runner instanceof Sandbox) await this.shared.runner.probe();
  }

  /**
   * Call this only while visiting the workbench. The output is redacted here, before anyone can cut a secret in two.
   */
  async run(command: ShellCommand): Promise<CommandResult> {
    const { runner, secrets } = this.shared;
    const { network } = this.instance.sandbox;
    const { directory, linkTargets, cacheFolder, keepsCaches, collectsChanges } = this.workbench;
    const env = {
      ...baseEnvironment(this.shared.env, network),
      // Bytecode that would be thrown away is not worth writing, and where git does not ignore it, it would join a fix.
      ...(keepsCaches && !collectsChanges ? {} : { PYTHONDONTWRITEBYTECODE: "1" }),
      ...(runner instanceof Sandbox ? runner.variables() : {}),
      ...this.instance.sandbox.env,
      ...command.env,
    };
    const options = {
      workbench: directory,
      caches: cacheFolder.directory,
      root: this.root,
      network,
      read: this.readable.outside,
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

  /**
   * The files on which to run these shell commands first, to fill the build caches, since what they build on `files`
   * will be thrown away. Undefined if that is not worth it, or has been done.
   */
  async filesToWarmUpOn(files: Snapshot, commands: readonly string[]): Promise<Snapshot | undefined> {
    // `go test ./a` and `go test ./b` share most of their work, and `go vet` does not.
    const kind = JSON.stringify([this.root, commands.map((command) => command.trim().split(/\s+/, 2))]);
    if (this.workbench.warmedUpFor.has(kind)) return undefined;
    this.workbench.warmedUpFor.add(kind);
    if (!buildsSlowly(files) || (await this.workbench.isUntouched(files))) return undefined;
    return this.shared.untouchedFiles();
  }

  withIgnoredUnits(files: Snapshot): Promise<Snapshot> {
    return withIgnoredUnits(this.shared.store, files, this.instance);
  }

  notBuiltAmong(files: Snapshot, names?: readonly string[]): Promise<string[]> {
    return notBuiltAmong(this.shared.store.checkout, files, this.instance, names);
  }

  isIgnored(path: string): Promise<boolean> {
    const ignored = this.ignoredByPath.get(path) ?? this.askGitWhetherIgnored(path);
    this.ignoredByPath.set(path, ignored);
    return ignored;
  }

  /** A file that git ignores, such as build output: as task code built it, or else as the checkout has it. */
  async readIgnored(files: Snapshot, path: string): Promise<Buffer | undefined> {
    if (files.entry(path) || isHidden(path)) return undefined;
    const locate = (): string => this.ownWorkbench?.directoryWithTrustedCopy(path) ?? this.shared.store.checkout.top;
    if (!existsSync(join(locate(), path)) || !(await this.isIgnored(path))) return undefined;
    // Locate it again, since an untrusted command may have started on the workbench while git was asked.
    const folder = locate();
    const real = realPath(join(folder, path));
    // A link must lead neither outside nor to a protected file.
    if (!real || !isInside(folder, real) || isHidden(real.slice(folder.length))) return undefined;
    return statSync(real).isFile() ? readFileSync(real) : undefined;
  }

  private async askGitWhetherIgnored(path: string): Promise<boolean> {
    // Git refuses to look beyond a link, so ask about the parents first.
    const parent = ancestors(path).at(-1);
    if (parent !== undefined && (await this.isIgnored(parent))) return true;
    const ignored = await ignoredAmong(this.shared.store.checkout, [path]).catch(() => []);
    return ignored.length > 0;
  }
}
