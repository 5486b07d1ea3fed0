import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Env } from "../core/env.js";
import { lazy } from "../core/lazy.js";
import { ancestors, isHidden } from "../core/paths.js";
import type { Secrets } from "../core/redact.js";
import type { Snapshot } from "../core/snapshot.js";
import { ignoredAmong } from "../git/checkout.js";
import type { Store } from "../git/private-store.js";
import type { CommandResult } from "../instance/conversation.js";
import type { Instance } from "../instance/instance.js";
import { isInside, pathWithin, realPath } from "./disk-paths.js";
import { notBuiltAmong, withIgnoredUnits } from "./ignored-units.js";
import type { ShellCommand } from "./sandbox/run-command.js";
import type { Readable, SandboxChoice, SharedCommands } from "./shared-commands.js";
import type { Workbench } from "./workbench/workbench.js";

const HOME_PREFIX = /^(~|\$HOME|\$\{HOME\})(?=\/|$)/;

/** What a run's tasks share on disk. */
export class Workspaces {
  /** Most runs start no command, and do not load the sandbox and the workbench. */
  readonly commands: () => Promise<SharedCommands> = lazy(async () => {
    const { SharedCommands } = await import("./shared-commands.js");
    return new SharedCommands(this.store, this.env, this.sandbox, this.secrets);
  });

  constructor(
    readonly store: Store,
    readonly env: Env,
    readonly sandbox: SandboxChoice,
    private readonly secrets: Secrets,
  ) {}

  for(instance: Instance): Workspace {
    this.secrets.addVariables(instance.sandbox.env);
    return new Workspace(this, instance);
  }
}

/** All that one instance's hooks reach beyond a snapshot: ignored files, and commands. */
export class Workspace {
  private ownWorkbench?: Workbench;
  private readonly ignoredByPath = new Map<string, Promise<boolean>>();
  private readonly readable: Readable = { inside: [], outside: [] };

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

  async workbench(): Promise<Workbench> {
    this.ownWorkbench ??= (await this.shared.commands()).workbenchFor(this.readable);
    return this.ownWorkbench;
  }

  get sandboxed(): boolean {
    return this.shared.sandbox.wanted;
  }

  /** Throws a `UserError` that says what to do if commands cannot run here. */
  async probe(): Promise<void> {
    await (await this.shared.commands()).probe();
  }

  /** Call this only while visiting the workbench. */
  async run(command: ShellCommand): Promise<CommandResult> {
    return (await this.shared.commands()).run(command, this.instance, this.readable);
  }

  /**
   * The files on which to run these shell commands first, to fill the build caches, since what they build on `files`
   * will be thrown away. Undefined if that is not worth it, or has been done.
   */
  async filesToWarmUpOn(files: Snapshot, commands: readonly string[]): Promise<Snapshot | undefined> {
    // `go test ./a` and `go test ./b` share most of their work, and `go vet` does not.
    const kind = JSON.stringify([this.root, commands.map((command) => command.trim().split(/\s+/, 2))]);
    return (await this.shared.commands()).filesToWarmUpOn(await this.workbench(), kind, files);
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
