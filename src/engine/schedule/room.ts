import type { DueReason } from "../../core/run-result.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import type { Instance } from "../../instance/instance.js";
import type { Entry } from "../../state/entry.js";
import type { State } from "../../state/world.js";
import { entryOf, isSameListing } from "../../state/world.js";
import type { UnitFilter } from "../select/unit-filter.js";
import { isInShard } from "../select/unit-filter.js";
import type { Scope } from "../select/units-and-hashes.js";

/** The findings of one unit that the pull request lists, in the order in which they get places there. */
export type Listed = { fixes: StoredFinding[]; newFaults: StoredFinding[]; others: StoredFinding[] };

type Counts = Record<keyof Listed, number>;

/**
 * The places in the pull request, of which there are `maxPending`. It counts how many are taken as the run goes on.
 * Fixes come first, then new faults, then other findings, and each kind may take the place of a later one.
 */
export class Room {
  /** How many findings this job may list. Shards share the free places. */
  readonly limit: number;
  private readonly fixLimit: number;
  /** For fixes and new faults together. Only for a shard do the three limits differ. */
  private readonly urgentLimit: number;
  private readonly byUnit = new Map<string, Listed>();
  private readonly counts: Counts = { fixes: 0, newFaults: 0, others: 0 };
  /** The places that attempts under way hold for their fixes. A redo holds its own before it has `wanted` any. */
  private readonly reservations = new Map<string, { wanted?: number; granted: number }>();
  private readonly base?: State;
  private judgeIsPaid: boolean;

  constructor(
    private readonly instance: Instance,
    start: State,
    { baseState, shard }: UnitFilter,
    scope: Scope,
  ) {
    const { maxPending, traits } = instance;
    this.base = Number.isFinite(maxPending) ? baseState : undefined;
    // An item of a work list is done and ticked as a whole, so it cannot be judged now and fixed later.
    this.judgeIsPaid = traits.judgeTakesFocus || traits.keepsBookkeeping;
    this.limit = this.fixLimit = this.urgentLimit = Number.POSITIVE_INFINITY;
    if (!this.base) return;

    const ofOtherShards = { fixes: 0, urgent: 0, all: 0 };
    for (const [key, entry] of start.units) {
      if (entry.paid) this.judgeIsPaid = true;
      if (!entry.findings && !entry.toRedo) continue;
      const redos = entry.toRedo?.length ?? 0;
      if (isInShard(scope.shardKeyOf(key), shard, traits)) {
        this.note(key, entry);
        if (redos > 0) this.reservations.set(key, { granted: redos });
      } else {
        const listed = this.listedIn(key, entry);
        ofOtherShards.fixes += redos + listed.fixes.length;
        ofOtherShards.urgent += redos + listed.fixes.length + listed.newFaults.length;
        ofOtherShards.all += redos + sizeOf(listed);
      }
    }
    const shards = traits.canBeSharded ? (shard?.count ?? 1) : 1;
    const withShare = (own: number, others: number): number => own + Math.ceil((maxPending - own - others) / shards);
    this.limit = withShare(this.taken + this.reserved, ofOtherShards.all);
    this.fixLimit = withShare(this.counts.fixes + this.reserved, ofOtherShards.fixes);
    this.urgentLimit = withShare(this.counts.fixes + this.counts.newFaults + this.reserved, ofOtherShards.urgent);
  }

  /** False for a run that has no pull request, or no limit. */
  get isLimited(): boolean {
    return this.base !== undefined;
  }

  get taken(): number {
    return this.counts.fixes + this.counts.newFaults + this.counts.others;
  }

  get isFull(): boolean {
    return this.taken >= this.limit;
  }

  /** The units that have findings in the pull request. */
  get units(): ReadonlyMap<string, Listed> {
    return this.byUnit;
  }

  /** How many places are left for new faults and for other findings, if the unit `key` had only its `fixes`. */
  placesFor(key: string, fixes: number): { newFaults: number; others: number } {
    const own = this.byUnit.get(key);
    const ofOtherUnits = (kind: keyof Listed): number => this.counts[kind] - (own?.[kind].length ?? 0);
    const urgent = fixes + ofOtherUnits("fixes") + ofOtherUnits("newFaults");
    return { newFaults: this.urgentLimit - urgent, others: this.limit - urgent - ofOtherUnits("others") };
  }

  listedIn(key: string, { findings = [], toFixAgain = [], newFaults = [] }: Entry): Listed {
    const onBase = new Map(this.base && entryOf(this.base, key).findings?.map((finding) => [finding.id, finding]));
    const listed: Listed = { fixes: [], newFaults: [], others: [] };
    for (const finding of findings) {
      // A fix that was dropped when the base moved keeps its place.
      if (toFixAgain.includes(finding.id)) listed.fixes.push(finding);
      else if (isSameListing(finding, onBase.get(finding.id))) continue;
      else if (finding.fix) listed.fixes.push(finding);
      else listed[newFaults.includes(finding.id) ? "newFaults" : "others"].push(finding);
    }
    return listed;
  }

  /** A unit's entry has changed. */
  note(key: string, entry: Entry): void {
    if (!this.isLimited) return;
    if (entry.paid) this.judgeIsPaid = true;
    const before = this.byUnit.get(key);
    const now = this.listedIn(key, entry);
    for (const kind of ["fixes", "newFaults", "others"] as const) {
      this.counts[kind] += now[kind].length - (before?.[kind].length ?? 0);
    }
    if (sizeOf(now) > 0) this.byUnit.set(key, now);
    else this.byUnit.delete(key);
  }

  /** How many of a unit's findings may be fixed. Asked the same again it says the same, or the fix would be paid for twice. */
  reserveForFixes(key: string, wanted: number, { toRedo = [] }: Entry): number {
    if (!this.isLimited || this.instance.traits.keepsBookkeeping) return wanted;
    const earlier = this.reservations.get(key);
    if (earlier?.wanted === wanted) return earlier.granted;
    this.reservations.delete(key);
    const granted = Math.min(wanted, Math.max(toRedo.length, this.fixLimit - this.counts.fixes - this.reserved));
    this.reservations.set(key, { wanted, granted });
    return granted;
  }

  release(key: string): void {
    this.reservations.delete(key);
  }

  /** Whether a due unit is worth taking now. A model is not paid to find what could not be shown. */
  admits({ reason, isRecent }: { reason: DueReason; isRecent?: boolean }, entry: Entry): boolean {
    if (!this.isLimited || entry.toRedo) return true;
    const { fixes, newFaults } = this.counts;
    const { reserved } = this;
    if (this.taken + reserved < this.limit) return true;
    const hasPlaceForFix = fixes + reserved < this.fixLimit;
    const hasPlaceForNewFault = fixes + newFaults + reserved < this.urgentLimit;
    if (reason === "waited") {
      return (hasPlaceForFix && entry.waiting?.needsFix === true) || (hasPlaceForNewFault && hasWaitingNewFault(entry));
    }
    // What is listed must stay true.
    if (entry.findings) return true;
    if (reason === "unfinished fix") return hasPlaceForFix;
    return !this.judgeIsPaid || (isRecent === true && hasPlaceForNewFault);
  }

  private get reserved(): number {
    let sum = 0;
    for (const { granted } of this.reservations.values()) sum += granted;
    return sum;
  }
}

export function hasWaitingNewFault({ newFaults = [], findings = [] }: Entry): boolean {
  return newFaults.some((id) => !findings.some((finding) => finding.id === id));
}

function sizeOf({ fixes, newFaults, others }: Listed): number {
  return fixes.length + newFaults.length + others.length;
}
