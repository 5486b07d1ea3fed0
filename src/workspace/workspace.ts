import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { ancestors, isHidden } from "../core/paths.js";
import type { Secrets } from "../core/redact.js";
import type { Snapshot } from "../core/snapshot.js";
import { ignoredAmong } from "../git/checkout.js";
import type { Store } from "../git/private-store.js";
import type { Env } from "../git/run-git.js";
import type { CommandResult } from "../instance/conversation.js";
import type { Instance } from "../instance/instance.js";
import { isInside, pathWithin, realPath } from "./disk-paths.js";
import { Sandbox } from "./sandbox/bubblewrap.js";
import { baseEnvironment } from "./sandbox/environment.js";
import { Unconfined } from "./sandbox/no-sandbox.js";
import type { Command } from "./sandbox/run-command.js";
import { Workbench } from "./workbench/workbench.js";

/** What a run's tasks share on disk. Tasks that name the same ignored paths share a workbench. */
export class Workspaces {
  readonly runner: Sandbox | Unconfined;
  private readonly benches = new Map<string, Workbench>();

  constructor(
    readonly store: Store,
    readonly env: Env,
    sandbox: { wanted: boolean; setUp?(): Promise<void> },
    readonly secrets: Secrets,
  ) {
    this.runner = sandbox.wanted ? new Sandbox(store, env, sandbox.setUp) : new Unconfined(store);
  }

  for(instance: Instance): Workspace {
    this.secrets.addVariables(instance.sandbox.env);
    return new Workspace(this, instance);
  }

  bench(named: readonly string[]): Workbench {
    const key = JSON.stringify(named);
    const bench = this.benches.get(key) ?? new Workbench(this.store, named, this.runner instanceof Sandbox);
    this.benches.set(key, bench);
    return bench;
  }
}

/** All that one instance's hooks reach beyond a snapshot: ignored files, and a place for commands. */
export class Workspace {
  private ownBench?: Workbench;
  private readonly ignoring = new Map<string, Promise<boolean>>();
  /** `sandbox.read`: paths from the top of the repository, and absolute ones outside it. */
  private readonly read: { inside: string[]; outside: string[] } = { inside: [], outside: [] };

  constructor(
    private readonly shared: Workspaces,
    private readonly instance: Instance,
  ) {
    const { top } = shared.store.checkout;
    for (const written of instance.sandbox.read) {
      const path = resolve(
        top,
        this.root,
        written.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, () => shared.env.HOME ?? homedir()),
      );
      const within = pathWithin(top, path);
      if (within === undefined) this.read.outside.push(path);
      else this.read.inside.push(within || "**");
    }
  }

  get root(): string {
    return this.instance.root;
  }

  get bench(): Workbench {
    this.ownBench ??= this.shared.bench(this.read.inside);
    return this.ownBench;
  }

  get sandboxed(): boolean {
    return this.shared.runner instanceof Sandbox;
  }

  /** Throws a `UserError`, naming the ways out, if commands cannot run here. */
  async probe(): Promise<void> {
    if (this.shared.runner instanceof Sandbox) await this.shared.runner.probe();
  }

  /** Call this only while visiting the workbench. The output is redacted here, before anyone can cut a secret in two. */
  async run(command: Command): Promise<CommandResult> {
    const { runner, secrets } = this.shared;
    const { network } = this.instance.sandbox;
    const env = {
      ...baseEnvironment(this.shared.env, network),
      ...(runner instanceof Sandbox ? runner.variables() : {}),
      ...this.instance.sandbox.env,
      ...command.env,
    };
    const { directory, linked } = this.bench;
    const place = { workbench: directory, root: this.root, network, read: this.read.outside, linked };
    const result = await runner.run({ ...command, env }, place);
    return { ...result, output: secrets.redact(result.output) };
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
    const locate = (): string => this.ownBench?.builtAt(path) ?? this.shared.store.checkout.top;
    if (!existsSync(join(locate(), path)) || !(await this.isIgnored(path))) return undefined;
    // An untrusted command may have come to the workbench meanwhile.
    const folder = locate();
    const real = realPath(join(folder, path));
    const readable = real && isInside(folder, real) && !isHidden(real.slice(folder.length)) && statSync(real).isFile();
    return readable ? readFileSync(real) : undefined;
  }
}
