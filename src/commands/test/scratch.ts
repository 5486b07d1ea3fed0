import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { WrittenCase } from "../../config/cases.js";
import type { Trace } from "../../core/entry.js";
import type { Instance } from "../../core/instance.js";
import { fromRoot, matcher } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import { apply, type Step, type World } from "../../core/world.js";
import { findCheckout } from "../../git/checkout.js";
import { type Env, git } from "../../git/process.js";
import { Store } from "../../git/store.js";
import { snapshotWorkingTree } from "../../git/working-tree.js";
import type { Delivery, Opened, Place } from "../../state/place.js";

/** A place that starts with no state, and delivers nowhere. */
export class Scratch implements Place {
  world: World;
  private readonly steps: Step[] = [];

  constructor(readonly files: Snapshot) {
    this.world = { files, units: new Map(), memory: {} };
  }

  async open(): Promise<Opened> {
    return { world: this.world, pending: 0, blocked: false };
  }

  async begin(): Promise<void> {}

  async save(steps: Step[]): Promise<void> {
    for (const step of steps) this.steps.push(step);
  }

  async otherTraces(): Promise<Trace[]> {
    return [];
  }

  async deliver(): Promise<Delivery> {
    const { world, applied } = apply(this.world, this.steps);
    this.world = world;
    return { world, applied, delivered: "nothing", problems: [], notes: [] };
  }

  close(): void {}
}

/** The user's repository. Its snapshot is taken only if a case needs it. */
export type Home = { store: Store; env: Env; files(): Promise<Snapshot> };

/** Gives a case a repository of its own for the time of `use`, so that commands and ignore rules work as in a run. */
export async function withCaseRepository<T>(
  home: Home,
  instance: Instance,
  { files }: WrittenCase,
  use: (store: Store, files: Snapshot) => Promise<T>,
): Promise<T> {
  const folder = home.store.scratch("case");
  const top = join(folder, "files");
  mkdirSync(top, { recursive: true });
  if (typeof files === "string") cpSync(files, top, { recursive: true, verbatimSymlinks: true });
  else for (const [path, text] of Object.entries(files)) write(join(top, path), text);
  await git({ cwd: top, env: home.store.checkout.env }, ["init", "--quiet", "--template="]);
  const store = new Store(await findCheckout(top, home.env), join(folder, "store"));
  try {
    const own = await snapshotWorkingTree(store);
    const borrowed = await borrowContext(home, instance, own, top);
    return await use(store, borrowed ? await snapshotWorkingTree(store) : own);
  } finally {
    store.close();
  }
}

/** A style guide is part of the prompt that is being tested, so a case that brings none gets the real one. */
async function borrowContext(home: Home, { context, root }: Instance, own: Snapshot, top: string): Promise<boolean> {
  const lacking = context.filter((glob) => !glob.startsWith("!") && !own.paths().some(matcher([glob])));
  if (lacking.length === 0) return false;
  const [files, wanted] = [await home.files(), matcher(lacking)];
  for (const path of files.below(root)) {
    const name = fromRoot(root, path) ?? path;
    if (wanted(name) && files.kind(path) === "file") write(join(top, name), await files.bytes(path));
  }
  return true;
}

function write(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
