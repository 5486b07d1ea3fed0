import { credentialsIn } from "../core/credentials/credentials-in.js";
import { withMasks } from "../core/credentials/masks.js";
import { allFromRoot, fromTop } from "../core/paths.js";
import type { Snapshot } from "../core/snapshot.js";
import type { StoredFinding } from "../core/stored-finding.js";
import { pathsOf } from "../diff/patch.js";
import { MutableWorld } from "../state/apply.js";
import type { Decision, Entry, PastEdit } from "../state/entry.js";
import { latestFixOf, MUTES_KEY } from "../state/entry.js";
import { findUndoneFixes } from "../state/fix-in-files.js";
import { maskChanges } from "../state/mask-changes.js";
import type { MuteScope } from "../state/mutes.js";
import { Mutes, muteDecision } from "../state/mutes.js";
import type { Step } from "../state/step.js";
import { needsOf, unitUpdate } from "../state/step.js";
import { followOwnChange } from "../state/transitions/fixes.js";
import { recordUndone } from "../state/transitions/reconcile.js";
import {
  addDecision,
  adoptEdits,
  dismissFinding,
  muteFinding,
  obeyMutes,
  recordTakeBack,
  rejectFinding,
  reopenToFixAgain,
  requestRedo,
  withDecision,
} from "../state/transitions/review.js";
import { findUndoneEdits } from "../state/undone-edits.js";
import { backlogOf, unfixedFindings } from "../state/waiting.js";
import type { World } from "../state/world.js";
import { entryOf, findingsOf, unusedDecisionFile } from "../state/world.js";
import type { Answer, Command } from "./command.js";
import type { TakeBack } from "./plan-take-back.js";
import { planTakeBack } from "./plan-take-back.js";
import type { Effect, FixFate } from "./reply-text.js";
import { describeEffect, describeMute } from "./reply-text.js";
import { restoredQuote } from "./restored-quote.js";
import { UnitHashes } from "./unit-hashes.js";

/** Whether a person has made a finding's fix on the base as well. Taking that back would undo their edit. */
export type IsFixedOnBase = (finding: StoredFinding, entry: Entry) => Promise<boolean>;

export type Muted = { summary: string; answers: Answer[] };

/** Carries out a reviewer's commands on a copy of the world, and gives all that they changed as one step. */
export class Review {
  private readonly current: MutableWorld;
  private readonly changedUnits = new Set<string>();
  /** The ids of the findings whose fixes have been taken back. */
  private readonly takenBack = new Set<string>();
  private readonly hashes: UnitHashes;

  constructor(
    private readonly start: World,
    private readonly root: string,
    private readonly now: Date,
    private readonly isFixedOnBase?: IsFixedOnBase,
  ) {
    this.current = new MutableWorld(start);
    this.hashes = new UnitHashes(start, root);
  }

  /** With the commands so far carried out. */
  get world(): Readonly<World> {
    return this.current;
  }

  /** Gives an answer for each finding, in their order. */
  async carryOut(command: Command, findings: readonly StoredFinding[]): Promise<Answer[]> {
    const unique = [...new Map(findings.map((finding) => [finding.id, finding])).values()];
    const named = new Set(unique.map(({ id }) => id));
    const fixOrder = ({ unit, id }: StoredFinding): number => latestFixOf(this.entry(unit), id)?.order ?? 0;
    const answers = new Map<StoredFinding, Answer>();
    // The newest fix goes first, so that none is in the way of an older one that goes as well.
    for (const finding of unique.toSorted((a, b) => fixOrder(b) - fixOrder(a))) {
      const effect = await this.carryOutFor(command, finding, named);
      answers.set(finding, describeEffect(command.verb, finding, effect, this.root));
    }
    return unique.map((finding) => answers.get(finding)).filter((answer) => answer !== undefined);
  }

  /**
   * Writes the mute, and removes the findings that it covers. Those among `fixed` have their fixes taken back, and get an
   * answer each.
   */
  async mute(scope: MuteScope, command: Command, fixed: readonly StoredFinding[]): Promise<Muted> {
    const decision = muteDecision(scope, command.text, this.now);
    this.set(MUTES_KEY, withDecision(this.entry(MUTES_KEY), decision));
    const mutes = new Mutes([decision]);
    const before = this.countFindings();
    const covered = fixed.filter(({ unit, path, ruleId }) => mutes.covering({ key: unit, path }, ruleId));
    const answers = await this.carryOut(command, covered);
    for (const [key, entry] of this.current.units) {
      const obeyed = obeyMutes(entry, { key, path: unfixedFindings(entry)[0]?.path }, mutes);
      if (obeyed !== entry) this.set(key, obeyed);
    }
    return { summary: describeMute(scope, decision.file, before - this.countFindings()), answers };
  }

  /** Undefined if nothing changed. */
  async step(): Promise<Step | undefined> {
    if (this.changedUnits.size === 0) return undefined;
    const changes = await maskChanges(await this.current.files.changesSince(this.start.files), this.start.files);
    const paths = changes.map(({ path }) => path);
    return {
      changes,
      needs: needsOf(this.start.files, paths),
      units: [...this.changedUnits].sort().map((key) => unitUpdate(this.start, key, this.entry(key))),
      commit: changes.length > 0 ? { kind: "take-back", findings: [...this.takenBack] } : undefined,
    };
  }

  /** Takes back the finding's fix, if it has one, and then records the command. */
  private async carryOutFor(command: Command, finding: StoredFinding, named: ReadonlySet<string>): Promise<Effect> {
    const { id, unit } = finding;
    if (await this.isFixedOnBase?.(finding, this.entry(unit))) {
      this.set(unit, await this.entryAfter(command, finding));
      return { kind: "fixed on base" };
    }

    const plan = await planTakeBack(this.current, unit, id, command.force);
    if (plan.kind === "clashing") {
      // A rejection counts even while its fix has to stay. The other commands mean nothing unless the fix goes.
      if (command.verb === "reject")
        this.set(unit, addDecision(this.entry(unit), this.decisionFor(finding, command.text)));
      return plan;
    }

    const filesBefore = this.current.files;
    for (const takeBack of plan.takeBacks) await this.takeBack(takeBack, id);
    const quote = await this.quoteAfterTakeBack(finding, filesBefore);
    this.set(unit, await this.entryAfter(command, { ...finding, quote }));
    const alsoTakenBack = plan.takeBacks.flatMap(({ findings }) => findings).filter((other) => !named.has(other));
    return { kind: "done", fix: this.whatBecameOfFix(finding, plan.takeBacks, filesBefore), alsoTakenBack };
  }

  private async entryAfter({ verb, text }: Command, finding: StoredFinding): Promise<Entry> {
    const entry = this.entry(finding.unit);
    switch (verb) {
      case "reject":
        return rejectFinding(entry, finding.id, this.decisionFor(finding, text));
      case "dismiss":
        return dismissFinding(entry, finding, this.hashes.now(finding, this.current));
      case "redo":
        return requestRedo(adoptEdits(entry, finding.id, await this.undoneEditsAt(finding)), finding.id, text);
      case "mute": {
        const tag = Mutes.of(this.current).covering({ key: finding.unit, path: finding.path }, finding.ruleId);
        return tag ? muteFinding(entry, finding.id, tag) : entry;
      }
    }
  }

  private async undoneEditsAt({ unit, path, quote }: StoredFinding): Promise<PastEdit[]> {
    if (path === undefined || !quote) return [];
    return findUndoneEdits(this.entry(unit).editHistory ?? [], this.current.files, fromTop(this.root, path), quote);
  }

  private decisionFor(finding: StoredFinding, reason: string): Decision {
    const { id, unit, ruleId, discriminator, quote } = finding;
    const earlier = this.entry(unit).decisions?.find((decision) => decision.finding === id);
    return {
      file: earlier?.file ?? unusedDecisionFile(this.current, id),
      unit,
      rule: ruleId,
      discriminator: discriminator || undefined,
      quote,
      fragment: this.hashes.now(finding, this.current),
      finding: id,
      reason,
      decidedAt: this.now.toISOString(),
    };
  }

  /**
   * `answeredId` is the finding that the command is about. Any other that loses its fix here is fixed again later,
   * unless a person had undone that already.
   */
  private async takeBack(takeBack: TakeBack, answeredId: string): Promise<void> {
    const { key, fix, findings, files } = takeBack;
    const change = this.hashes.changeBy(takeBack, this.current);
    if (change.certain === undefined) this.hashes.markUnknown(key);
    const others = findings.filter((id) => id !== answeredId);
    const undone = await findUndoneFixes({ fixes: [{ ...fix, findings: others }] }, this.current.files);
    const entry = recordUndone(recordTakeBack(this.entry(key), fix.id, change), undone);
    this.set(key, reopenToFixAgain(entry, new Set(others.filter((id) => !undone.has(id)))));
    this.followInOtherUnits(takeBack);
    this.current.files = files;
    for (const id of findings) this.takenBack.add(id);
  }

  /** Other units in the changed files get another hash too, and what reviewers said of them has to outlive that. */
  private followInOtherUnits({ key: ownKey, fix, files }: TakeBack): void {
    const paths = allFromRoot(this.root, pathsOf(fix));
    for (const [key, entry] of this.current.units) {
      if (key === ownKey || !(entry.decisions || entry.dismissals)) continue;
      if (!paths.some((path) => this.hashes.liesIn(path, key, entry))) continue;
      const from = this.hashes.ofFile(key, this.current.files) ?? entry.baseline;
      this.set(key, followOwnChange(entry, from, this.hashes.ofFile(key, files)));
    }
  }

  private async quoteAfterTakeBack({ path, quote }: StoredFinding, filesBefore: Snapshot): Promise<string | undefined> {
    if (path === undefined || !quote) return quote;
    const file = fromTop(this.root, path);
    const fixed = await filesBefore.textIfAny(file);
    const restored = await this.current.files.textIfAny(file);
    if (fixed === undefined || restored === undefined) return quote;
    const credentials = await credentialsIn(restored);
    return restoredQuote(quote, withMasks(fixed, credentials), withMasks(restored, credentials));
  }

  private whatBecameOfFix({ id, fix }: StoredFinding, takeBacks: readonly TakeBack[], filesBefore: Snapshot): FixFate {
    if (!fix) return { kind: "had none" };
    if (!this.takenBack.has(id)) return { kind: "no patch" };
    const patches = takeBacks.flatMap((takeBack) => takeBack.fix.patches);
    const missing = patches.find(({ kind, path }) => kind === "edited" && !filesBefore.entry(path));
    if (missing) return { kind: "file gone", path: missing.path };
    const changedNothing = takeBacks.length > 0 && this.current.files.differences(filesBefore).length === 0;
    return { kind: changedNothing ? "undone already" : "taken back" };
  }

  private countFindings(): number {
    return findingsOf(this.current).length + backlogOf(this.current).findings;
  }

  private entry(key: string): Entry {
    return entryOf(this.current, key);
  }

  private set(key: string, entry: Entry): void {
    this.current.setEntry(key, entry);
    this.changedUnits.add(key);
  }
}
