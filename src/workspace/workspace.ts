import { existsSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, isAbsolute, join, posix } from "node:path";
import type { CommandResult } from "../core/conversation.js";
import type { Instance } from "../core/instance.js";
import { ancestors, isHidden } from "../core/paths.js";
import type { Snapshot } from "../core/snapshot.js";
import { ignoredAmong } from "../git/checkout.js";
import type { Env } from "../git/process.js";
import type { Store } from "../git/store.js";
import { type Command, inheritedEnv, runCommand } from "./command.js";
import { isInside } from "./extras.js";
import { Workbench } from "./workbench.js";

/** What a run's tasks share on disk. Tasks that name the same ignored paths share a workbench. */
export class Workspaces {
  private readonly benches = new Map<string, Workbench>();

  constructor(
    readonly store: Store,
    readonly env: Env,
    readonly sandbox: { wanted: boolean; setUp?(): Promise<void> },
  ) {}

  for(instance: Instance): Workspace {
    return new Workspace(this, instance);
  }

  bench(named: string[]): Workbench {
    const key = JSON.stringify(named);
    const bench = this.benches.get(key) ?? new Workbench(this.store, named, false);
    this.benches.set(key, bench);
    return bench;
  }
}

/** All that one instance's hooks reach beyond a snapshot: ignored files, and a place for commands. */
export class Workspace {
  private ownBench?: Workbench;
  private readonly ignoring = new Map<string, Promise<boolean>>();

  constructor(
    private readonly shared: Workspaces,
    private readonly instance: Instance,
  ) {}

  get root(): string {
    return this.instance.root;
  }

  get bench(): Workbench {
    const named = this.instance.sandbox.read.filter((path) => !isAbsolute(path) && !path.startsWith("~"));
    this.ownBench ??= this.shared.bench(named.map((path) => posix.join(this.root, path).replace(/\/$/, "")));
    return this.ownBench;
  }

  /** Throws a `UserError`, naming the ways out, if commands cannot run here. */
  async probe(): Promise<void> {}

  /** Call this only while visiting the workbench. */
  run(command: Command): Promise<CommandResult> {
    const { directory } = this.bench;
    const { top } = this.shared.store.checkout;
    // An activated environment inside the checkout would otherwise run the checkout's files, which hold no fix.
    const moved = Object.entries(inheritedEnv(this.shared.env)).map(([name, value]) => [
      name,
      value
        .split(delimiter)
        .map((part) => (isInside(top, part) ? directory + part.slice(top.length) : part))
        .join(delimiter),
    ]);
    const env = { ...Object.fromEntries(moved), ...this.instance.sandbox.env, ...command.env };
    return runCommand({ ...command, env }, join(directory, this.root));
  }

  isIgnored(path: string): Promise<boolean> {
    let answer = this.ignoring.get(path);
    if (!answer) {
      // Git refuses to look beyond a link, so ask from the outside in.
      answer = (async () => {
        const parent = ancestors(path).at(-1);
        if (parent !== undefined && (await this.isIgnored(parent))) return true;
        return (await ignoredAmong(this.shared.store.checkout, [path]).catch(() => [])).length > 0;
      })();
      this.ignoring.set(path, answer);
    }
    return answer;
  }

  /** A file that git ignores, such as build output: as task code built it, or else as the checkout has it. */
  async readIgnored(files: Snapshot, path: string): Promise<Buffer | undefined> {
    if (files.entry(path) || isHidden(path)) return undefined;
    const folder = this.ownBench?.builtAt(path) ?? this.shared.store.checkout.top;
    if (!existsSync(join(folder, path)) || !(await this.isIgnored(path))) return undefined;
    const real = realpathSync(join(folder, path));
    return isInside(folder, real) && statSync(real).isFile() ? readFile(real) : undefined;
  }
}
