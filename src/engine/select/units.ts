import { inspect } from "node:util";
import type { Unit } from "../../api/task.js";
import { messageOf, Stopped, UserError } from "../../core/errors.js";
import { literalGlob, matcher } from "../../core/globs.js";
import { compare, fileHash, hash, hashData } from "../../core/hash.js";
import { fromRoot, fromTop, plainPath } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { Instance } from "../../instance/instance.js";
import { contentKey, type EvidenceKey, isWatchKey, listKey, pathRead } from "../../workspace/evidence.js";
import { type Call, type HookInput, type HookName, type HookRunner, returned } from "../hooks/hook-runner.js";

/** A unit's hash. Where its hook threw, `error` says so, and `hash` stands for that error. */
export type Hashed = { hash: string; error?: unknown /** A payload that was dear to make. */; payload?: Call };

type Known = Hashed & { files: Snapshot; questions: ReadonlySet<EvidenceKey>; opaque: boolean };

const MISSING = "missing";

/** A task's units and their hashes. It notes what each hash read, so that a fix has only those recomputed. */
export class Scope {
  /** Where a unit's hash comes from. */
  readonly hashing: "blob" | "payload" | "contentHash";
  private readonly known = new Map<string, Known[]>();
  private readonly readers = new Map<EvidenceKey, Set<Unit>>();
  private readonly shapeQuestions = new Set<EvidenceKey>();
  private readonly watchQuestions = new Set<EvidenceKey>();
  private readonly opaque = new Set<Unit>();
  private byPath?: Map<string, Unit[]>;

  private constructor(
    private readonly hooks: HookRunner,
    /** Sorted by key. */
    readonly units: readonly Unit[],
  ) {
    const own = hooks.services.instance.hooks;
    this.hashing = own.contentHash ? "contentHash" : own.scope ? "payload" : "blob";
  }

  static async open(hooks: HookRunner, files: Snapshot): Promise<Scope> {
    const { root, include, hooks: own } = hooks.services.instance;
    const cases = caseGlobs(hooks.services.instance);
    const exclude = [...hooks.services.instance.exclude, ...cases];
    if (!own.scope) {
      const paths = hooks.answers.list(files, listKey({ root, globs: include, ignore: exclude, all: false }));
      const kept = own.filterFiles ? await filtered(hooks, files, paths) : paths;
      return new Scope(
        hooks,
        kept.map((path) => ({ key: path, path })),
      );
    }
    const units = parseUnits(await once(hooks, "scope", files, { include, exclude }));
    const inCase = matcher(cases);
    const ordinary = ({ path }: Unit): boolean =>
      path === undefined ||
      !(inCase(path) || ["link", "submodule", "lfs"].includes(files.kind(fromTop(root, plainPath(path))) ?? ""));
    return new Scope(hooks, units.filter(ordinary));
  }

  /** A unit's file, from the top of the repository. */
  fileOf({ path }: Unit): string | undefined {
    if (path === undefined) return undefined;
    return fromTop(
      this.hooks.services.instance.root,
      this.hooks.services.instance.hooks.scope ? plainPath(path) : path,
    );
  }

  /** The units that lie in a file. */
  inFile(file: string): readonly Unit[] {
    if (this.hashing === "blob") {
      const key = fromRoot(this.hooks.services.instance.root, file);
      const unit = key === undefined ? undefined : this.find(key);
      return unit ? [unit] : [];
    }
    if (!this.byPath) {
      this.byPath = new Map();
      for (const unit of this.units) {
        const path = this.fileOf(unit) ?? "";
        this.byPath.set(path, this.byPath.get(path) ?? []);
        this.byPath.get(path)?.push(unit);
      }
    }
    return this.byPath.get(file) ?? [];
  }

  find(key: string): Unit | undefined {
    let [low, high] = [0, this.units.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.units[middle]?.key ?? "") < key) low = middle + 1;
      else high = middle;
    }
    return this.units[low]?.key === key ? this.units[low] : undefined;
  }

  /** The default hash of a file needs no content and no waiting, which keeps an idle run quick. */
  blobHash(unit: Unit, files: Snapshot): string {
    const id = files.blob(this.fileOf(unit) ?? "");
    return id ? fileHash(id) : MISSING;
  }

  async hashOf(unit: Unit, files: Snapshot): Promise<Hashed> {
    if (this.hashing === "blob") return { hash: this.blobHash(unit, files) };
    const earlier = this.known.get(unit.key) ?? [];
    const standing = earlier.find((known) =>
      known.opaque
        ? known.files.differences(files).length === 0
        : this.hooks.answers.agree(known.files, files, known.questions),
    );
    if (standing) return standing;
    const call = await this.hooks.call(this.hashing, files, { unit });
    const { evidenceKeys: questions, ranCommand: opaque } = call.view;
    const known: Known = { ...this.digest(call), files, questions, opaque };
    // A fix is checked on the files before it and after it.
    this.known.set(unit.key, [known, ...earlier.slice(0, 1)]);
    if (opaque) this.opaque.add(unit);
    for (const question of questions) {
      this.readers.set(question, (this.readers.get(question) ?? new Set<Unit>()).add(unit));
      if (isWatchKey(question)) this.watchQuestions.add(question);
      else if (pathRead(question) === undefined) this.shapeQuestions.add(question);
    }
    return known;
  }

  private digest(call: Call): Hashed {
    try {
      const value = returned(call);
      if (this.hashing === "payload")
        return { hash: hashPayload(value), payload: call.paid || call.view.ranCommand ? call : undefined };
      if (typeof value === "string" && value !== "") return { hash: value };
      throw new UserError(`contentHash must return a string that is not empty, but returned ${describeValue(value)}.`);
    } catch (error) {
      if (error instanceof Stopped) throw error;
      return { hash: `!${hash(messageOf(error))}`, error };
    }
  }

  /** The units whose hash a change to these files may have changed. */
  reachedBy(paths: readonly string[], before: Snapshot, after: Snapshot): Unit[] {
    if (this.hashing === "blob") return paths.flatMap((path) => this.inFile(path));
    const reshaped = paths.some((path) => !before.entry(path) || !after.entry(path));
    const shapes = [...(reshaped ? this.shapeQuestions : []), ...this.watchQuestions].filter(
      (question) => !this.hooks.answers.agree(before, after, [question]),
    );
    const readers = [...paths.map(contentKey), ...shapes].flatMap((question) => [
      ...(this.readers.get(question) ?? []),
    ]);
    return [...new Set([...readers, ...this.opaque])].sort((a, b) => compare(a.key, b.key));
  }
}

async function filtered(hooks: HookRunner, files: Snapshot, paths: readonly string[]): Promise<string[]> {
  const { include } = hooks.services.instance;
  const value = await once(hooks, "filterFiles", files, { paths: [...paths], include });
  if (!Array.isArray(value))
    throw new UserError(`filterFiles must return an array of paths, but returned ${describeValue(value)}.`);
  const kept = new Set(value);
  return paths.filter((path) => kept.has(path));
}

function hashPayload(payload: unknown): string {
  try {
    return hashData(payload);
  } catch (cause) {
    throw new UserError(
      "payload returned a value that refers to itself, so it cannot be hashed. Return plain data, or define contentHash.",
      { cause },
    );
  }
}

/** The files of tasks' cases are wrong on purpose. */
function caseGlobs({ root, configDirectory }: Instance): string[] {
  const tasks = configDirectory === undefined ? undefined : fromRoot(root, fromTop(configDirectory, "tasks"));
  return tasks === undefined ? [] : [`${literalGlob(tasks)}/*/cases/**`];
}

export async function once(hooks: HookRunner, name: HookName, files: Snapshot, extra: HookInput): Promise<unknown> {
  return resultOf(name, await hooks.call(name, files, extra));
}

/** For a hook that runs for the whole task, whose failure is the task's. */
export function resultOf(name: HookName, { outcome }: Call): unknown {
  if ("value" in outcome) return outcome.value;
  if (outcome.error instanceof Stopped) throw outcome.error;
  throw new UserError(`The task's ${name} failed: ${messageOf(outcome.error)}`, { cause: outcome.error });
}

function parseUnits(value: unknown): Unit[] {
  if (!Array.isArray(value))
    throw new UserError(`scope must return an array of units, but returned ${describeValue(value)}.`);
  const keys = new Set<string>();
  for (const [index, unit] of value.entries()) {
    if (
      typeof unit?.key !== "string" ||
      unit.key === "" ||
      (unit.path !== undefined && typeof unit.path !== "string")
    ) {
      throw new UserError(
        `scope must return units as { key, path? }, both strings, but item ${index} is ${describeValue(unit)}.`,
      );
    }
    if (keys.has(unit.key))
      throw new UserError(`scope returned the key ${JSON.stringify(unit.key)} twice. Keys must be unique.`);
    keys.add(unit.key);
  }
  return (value as Unit[]).toSorted((a, b) => compare(a.key, b.key));
}

export function describeValue(value: unknown): string {
  return inspect(value, { depth: 1, maxStringLength: 60, maxArrayLength: 3, breakLength: Number.POSITIVE_INFINITY });
}
