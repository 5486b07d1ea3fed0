import { fileHash } from "../core/hash.js";
import { fromTop } from "../core/paths.js";
import type { Snapshot } from "../core/snapshot.js";
import type { StoredFinding } from "../core/stored-finding.js";
import type { Entry } from "../state/entry.js";
import { isIntact } from "../state/fix-in-files.js";
import type { HashChange } from "../state/transitions/review.js";
import type { State, World } from "../state/world.js";
import { entryOf } from "../state/world.js";
import type { TakeBack } from "./plan-take-back.js";

/**
 * Keeps track of units' hashes while fixes are taken back. Decisions and dismissals are tied to a hash, but a review
 * runs no task code that could work one out.
 *
 * Where units are files, the hash is git's id of the file. For any other unit, say one section of a page, we only know
 * what its fix recorded: "this took the hash from A to B". If the whole fix is taken back from a file that nobody has
 * edited, the hash is A for certain. If the file was edited, it is likely to be A. If only part of the fix is taken
 * back, it is unknown, and the next run fills it in.
 */
export class UnitHashes {
  private readonly unknown = new Set<string>();

  constructor(
    private readonly start: State,
    private readonly root: string,
  ) {}

  /** How a unit's hash changes by a taking back that is about to be made in `world`. */
  changeBy({ key, fix, findings, files }: TakeBack, world: World): HashChange {
    const { baseline } = entryOf(world, key);
    const wholeFix = findings.length === fix.findings.length && baseline === fix.after;
    const ofFile = this.ofFile(key, files);
    const likely = ofFile ?? (wholeFix ? fix.before : undefined);
    const certain = ofFile ?? (isIntact(fix.patches, world.files) ? likely : undefined);
    return { from: this.ofFile(key, world.files) ?? baseline, certain, likely, wholeFix };
  }

  markUnknown(key: string): void {
    this.unknown.add(key);
  }

  /** The hash of a finding's unit. Undefined where a taking back, in this review or an earlier one, left it unknown. */
  now({ unit, fragment }: StoredFinding, world: World): string | undefined {
    const { dueAgain, decisions = [], dismissals = [] } = entryOf(this.start, unit);
    const earlierCommands = [...decisions.filter(({ finding }) => finding), ...dismissals];
    const isKnown = !this.unknown.has(unit) && !dueAgain && earlierCommands.every((each) => each.fragment);
    return this.ofFile(unit, world.files) ?? (isKnown ? (entryOf(world, unit).baseline ?? fragment) : undefined);
  }

  /** Undefined where units are not plain files. */
  ofFile(key: string, files: Snapshot): string | undefined {
    const id = this.start.memory.settings?.fileUnits ? files.blob(fromTop(this.root, key)) : null;
    return id ? fileHash(id) : undefined;
  }

  /** The state does not say which file a custom unit lies in, but its key or a dismissed finding usually does. */
  liesIn(path: string, key: string, { dismissals = [] }: Entry): boolean {
    if (this.start.memory.settings?.fileUnits) return key === path;
    return key.includes(path) || dismissals.some(({ finding }) => finding.path === path);
  }
}
