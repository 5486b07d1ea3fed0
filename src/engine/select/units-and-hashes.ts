import pLimit from "p-limit";
import type { Unit } from "../../api/task.js";
import { firstIndexFrom } from "../../core/binary-search.js";
import { messageOf, Stopped, UserError } from "../../core/errors.js";
import { compare, fileHash, hash, hashData } from "../../core/hash.js";
import { fromRoot, fromTop, plainPath } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import { SortedMap } from "../../core/sorted-map.js";
import type { Instance } from "../../instance/instance.js";
import type { Unchecked } from "../../state/entry.js";
import type { World } from "../../state/world.js";
import type { EvidenceKey, Reads } from "../../workspace/evidence.js";
import { contentKey, isWatchKey, pathRead, wholeFileKey } from "../../workspace/evidence.js";
import type { HookCall } from "../hooks/hook-call.js";
import { describeValue, valueOfCall } from "../hooks/hook-call.js";
import type { HookRunner } from "../hooks/hook-runner.js";
import { listUnits } from "./list-units.js";

/** A unit's hash. If the hook that gives it threw, `error` is what it threw, and `hash` stands for that error. */
export type UnitHash = {
  hash: string;
  error?: unknown;
  /** The call of `payload` that was hashed, if making it again would cost a request or a command. */
  payloadCall?: HookCall;
};

const MISSING = "missing";

/** A task's units and their hashes. It notes what each hash read, so that after a fix only a few are worked out again. */
export class Scope {
  private readonly instance: Instance;
  /** Each unit's last two hashes, since a fix is checked on the files before it and on those after it. */
  private readonly hashes = new Map<string, (UnitHash & Reads)[]>();
  private readonly unitsThatRead = new Map<EvidenceKey, Set<Unit>>();
  /** Keys whose digest can change only when a file is added or removed. */
  private readonly pathKeys = new Set<EvidenceKey>();
  private readonly watchKeys = new Set<EvidenceKey>();
  private readonly unitsThatRanCommands = new Set<Unit>();
  private unitsByFile?: Map<string, Unit[]>;

  private constructor(
    private readonly hooks: HookRunner,
    /** Sorted by key. */
    readonly units: readonly Unit[],
    readonly unchecked: Unchecked = {},
  ) {
    this.instance = hooks.services.instance;
  }

  static async open(hooks: HookRunner, world: World): Promise<Scope> {
    const { units, unchecked } = await listUnits(hooks, world);
    return new Scope(hooks, units, unchecked);
  }

  /** A unit's file, from the top of the repository. */
  fileOf({ path }: Unit): string | undefined {
    if (path === undefined) return undefined;
    return fromTop(this.instance.root, this.instance.traits.unitsAreFiles ? path : plainPath(path));
  }

  /** Whether the unit's file is one that git ignores, such as a built page. Its findings are only reported. */
  isIgnored(unit: Unit, files: Snapshot): boolean {
    return files.entry(this.fileOf(unit) ?? "")?.ignored === true;
  }

  /** The text of a unit's file, if it has one. */
  async fileTextOf(unit: Unit, files: Snapshot): Promise<string | undefined> {
    return files.textIfAny(this.fileOf(unit) ?? "");
  }

  unitsIn(file: string): readonly Unit[] {
    if (this.instance.traits.hashing === "blob") {
      const key = fromRoot(this.instance.root, file);
      const unit = key === undefined ? undefined : this.find(key);
      return unit ? [unit] : [];
    }
    if (!this.unitsByFile) {
      this.unitsByFile = new Map();
      for (const unit of this.units) {
        const path = this.fileOf(unit) ?? "";
        if (!this.unitsByFile.has(path)) this.unitsByFile.set(path, []);
        this.unitsByFile.get(path)?.push(unit);
      }
    }
    return this.unitsByFile.get(file) ?? [];
  }

  find(key: string): Unit | undefined {
    const unit = this.units[firstIndexFrom(this.units, key, (each) => each.key)];
    return unit?.key === key ? unit : undefined;
  }

  /** What decides a unit's shard. Units that may fix the same file stay together, since two shards' fixes of it would clash. */
  shardKeyOf(key: string): string {
    const { traits, writes } = this.instance;
    return traits.unitsAreFiles || writes.length === 0 ? key : (this.find(key)?.path ?? key);
  }

  /** Every unit's hash, by its key. */
  async hashAll(files: Snapshot): Promise<SortedMap<string>> {
    const { units, instance } = this;
    const hashes =
      instance.traits.hashing === "blob"
        ? // This reads no file and makes no promise, which keeps an idle run quick.
          units.map((unit) => this.blobHash(unit, files))
        : await pLimit(instance.concurrency).map(units, async (unit) => (await this.hashOf(unit, files)).hash);
    const keys = units.map(({ key }) => key);
    return SortedMap.of(keys, hashes);
  }

  async hashOf(unit: Unit, files: Snapshot): Promise<UnitHash> {
    const { hashing } = this.instance.traits;
    if (hashing === "blob") return { hash: this.blobHash(unit, files) };
    const earlier = this.hashes.get(unit.key) ?? [];
    const stillGood = earlier.find((reads) => this.hooks.evidence.wouldReadTheSame(reads, files));
    if (stillGood) return stillGood;
    const call = await this.hooks.call(hashing, files, { unit });
    const { evidenceKeys, ranCommand } = call.view;
    const hashed = { ...hashFromCall(call), start: files, evidenceKeys, ranCommand };
    this.hashes.set(unit.key, [hashed, ...earlier.slice(0, 1)]);
    this.noteReads(unit, hashed);
    return hashed;
  }

  /** The units whose hash a change to these files may have changed. */
  affectedBy(paths: readonly string[], before: Snapshot, after: Snapshot): Unit[] {
    if (this.instance.traits.hashing === "blob") return paths.flatMap((path) => this.unitsIn(path));
    const addsOrRemoves = paths.some((path) => !before.entry(path) || !after.entry(path));
    const changedListings = [...(addsOrRemoves ? this.pathKeys : []), ...this.watchKeys].filter(
      (key) => !this.hooks.evidence.sameInBoth(before, after, [key]),
    );
    const readers = [...paths.map(contentKey), ...changedListings].flatMap((key) => [
      ...(this.unitsThatRead.get(key) ?? []),
    ]);
    return [...new Set([...readers, ...this.unitsThatRanCommands])].sort((a, b) => compare(a.key, b.key));
  }

  private blobHash(unit: Unit, files: Snapshot): string {
    const id = files.blob(this.fileOf(unit) ?? "");
    return id ? fileHash(id) : MISSING;
  }

  private noteReads(unit: Unit, { evidenceKeys, ranCommand }: Reads): void {
    if (ranCommand) this.unitsThatRanCommands.add(unit);
    for (const key of [...evidenceKeys].map(wholeFileKey)) {
      this.unitsThatRead.set(key, (this.unitsThatRead.get(key) ?? new Set<Unit>()).add(unit));
      if (isWatchKey(key)) this.watchKeys.add(key);
      else if (pathRead(key) === undefined) this.pathKeys.add(key);
    }
  }
}

function hashFromCall(call: HookCall): UnitHash {
  try {
    const value = valueOfCall(call);
    if (call.name === "payload") {
      return { hash: hashPayload(value), payloadCall: call.paid || call.view.ranCommand ? call : undefined };
    }
    if (typeof value === "string" && value !== "") return { hash: value };
    throw new UserError(`contentHash must return a string that is not empty, but returned ${describeValue(value)}.`);
  } catch (error) {
    if (error instanceof Stopped) throw error;
    return { hash: `!${hash(messageOf(error))}`, error };
  }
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
