import { fileHash } from "../core/hash.js";
import type { OpenFinding } from "../core/open-finding.js";
import { fromRoot, fromTop } from "../core/paths.js";
import type { Snapshot } from "../core/snapshot.js";
import { followOwnChange, requote } from "../state/decisions.js";
import type { Decision, Entry } from "../state/entry.js";
import { forgetChanges, reopen, withoutFindings } from "../state/transitions/fixes.js";
import { MutableWorld, needsOf, type Step, unitUpdate, type World } from "../state/world.js";
import { type Move, type Plan, planTakingBack } from "./plan-take-back.js";

export type Verb = "reject" | "dismiss" | "redo";

/** `text` is the reason of a rejection, or the note of a redo. */
export type Command = { verb: Verb; text: string; force: boolean };

/** What happened to one finding. In `message`, backticks mark code. */
export type Answer = { id: string; unit: string; done: boolean; message: string };

const PAST = { reject: "Rejected", dismiss: "Dismissed", redo: "Asked the next run to redo" };
const PLACES_SHOWN = 5;

/** A reviewer's commands, carried out one after another and then given as one step. */
export class Review {
  readonly world: MutableWorld;
  private readonly touched = new Set<string>();
  private readonly takenBack = new Set<string>();
  /** The units whose hash a taking back has changed to one that only a hook could tell. */
  private readonly unknown = new Set<string>();

  constructor(
    private readonly start: World,
    private readonly root: string,
    private readonly now: Date,
    /** Whether a person has made a finding's fix on the base as well. Taking that back would undo their edit. */
    private readonly isOnBase?: (finding: OpenFinding, entry: Entry) => Promise<boolean>,
  ) {
    this.world = new MutableWorld(start);
  }

  /** Undefined if nothing changed. */
  async step(): Promise<Step | undefined> {
    if (this.touched.size === 0) return undefined;
    const changes = await this.world.files.changesSince(this.start.files);
    return {
      changes,
      needs: needsOf(
        this.start.files,
        changes.map(({ path }) => path),
      ),
      units: [...this.touched].sort().map((key) => unitUpdate(this.start, key, this.entry(key))),
      commit: changes.length > 0 ? { kind: "take-back", findings: [...this.takenBack] } : undefined,
    };
  }

  async carryOut(command: Command, findings: readonly OpenFinding[]): Promise<Answer[]> {
    const unique = [...new Map(findings.map((finding) => [finding.id, finding])).values()];
    const order = ({ unit, id }: OpenFinding): number =>
      this.entry(unit).fixes?.findLast((fix) => fix.findings.includes(id))?.order ?? 0;
    const asked = new Set(unique.map(({ id }) => id));
    const answers = new Map<OpenFinding, Answer>();
    // Newest fix first, so that none is in the way of an older one that goes as well.
    for (const finding of unique.toSorted((a, b) => order(b) - order(a)))
      answers.set(finding, await this.answer(command, finding, asked));
    return unique.flatMap((finding) => answers.get(finding) ?? []);
  }

  private async answer(command: Command, finding: OpenFinding, asked: ReadonlySet<string>): Promise<Answer> {
    const { id, unit } = finding;
    const did = `${PAST[command.verb]} \`${id}\` in \`${unit}\``;
    if (await this.isOnBase?.(finding, this.entry(unit))) {
      this.settle(command, finding);
      return { id, unit, done: true, message: `${did}. The base branch has the same change, so that stays.` };
    }
    const plan = await planTakingBack(this.world, unit, id, command.force);
    if (plan.kind === "overlap") {
      const obstacle = describeOverlap(plan, this.root);
      if (command.verb !== "reject")
        return { id, unit, done: false, message: `\`${id}\` in \`${unit}\` was left as it is: ${obstacle}` };
      this.reject(finding, command.text);
      return { id, unit, done: false, message: `${did}, but its fix is still there: ${obstacle}` };
    }

    const before = this.world.files;
    for (const move of plan.moves) this.move(move, id);
    this.settle(command, { ...finding, quote: await this.quoteNow(finding, before) });
    const others = plan.moves.flatMap(({ findings }) => findings.filter((other) => !asked.has(other)));
    const aside = `That also took back the fix of ${list(others)}, which the next run makes again.`;
    const message = `${did}${this.fateOfFix(finding, plan.moves, before)}${others.length > 0 ? ` ${aside}` : ""}`;
    return { id, unit, done: true, message };
  }

  /** Removes the finding, and leaves in its place what the command asks for. */
  private settle({ verb, text }: Command, finding: OpenFinding): void {
    const { id, unit } = finding;
    const fragment = this.hashOf(finding);
    const entry = withoutFindings(this.entry(unit), new Set([id]));
    entry.dismissals = entry.dismissals?.filter((each) => each.finding.id !== id);
    if (verb === "redo") {
      const note = [...new Set([entry.redo?.note, text])].filter(Boolean).join("\n");
      this.set(unit, {
        ...forgetChanges(entry, new Set([id])),
        redo: { note },
        unfixed: undefined,
        failure: undefined,
      });
    } else if (verb === "dismiss") {
      const dismissals = [...(entry.dismissals ?? []), { finding: { ...finding, fix: undefined }, fragment }];
      const undone = finding.fix ? [...new Set([...(entry.undone ?? []), id])].sort() : entry.undone;
      this.set(unit, { ...entry, dismissals, undone });
    } else {
      this.set(unit, entry);
      this.reject(finding, text);
    }
  }

  private reject(finding: OpenFinding, reason: string): void {
    const { id, unit, ruleId: rule, discriminator, quote } = finding;
    const entry = this.entry(unit);
    const file = entry.decisions?.find((decision) => decision.finding === id)?.file ?? this.freeFile(id);
    const decision: Decision = {
      file,
      unit,
      rule,
      discriminator: discriminator || undefined,
      quote,
      fragment: this.hashOf(finding),
      finding: id,
      reason,
      decidedAt: this.now.toISOString(),
    };
    this.set(unit, {
      ...entry,
      decisions: [...(entry.decisions ?? []).filter((each) => each.file !== file), decision],
      hiddenBy: [...new Set([...(entry.hiddenBy ?? []), file])].sort(),
    });
  }

  /** A decision that has followed a rename keeps its file's name, and a new unit of the old name can give the same id. */
  private freeFile(id: string): string {
    const taken = new Set<string>();
    for (const { decisions = [] } of this.world.units.values()) for (const { file } of decisions) taken.add(file);
    const stem = id.replace(/\W/g, "");
    let file = `${stem}.yml`;
    for (let count = 2; taken.has(file); count++) file = `${stem}-${count}.yml`;
    return file;
  }

  /** The findings that a move takes with it, other than the one being answered, reopen and are fixed again. */
  private move(move: Move, answered: string): void {
    const others = new Set(move.findings.filter((id) => id !== answered));
    const entry = this.rehash(move);
    const reopened = { ...forgetChanges(reopen(entry, others), others), redo: entry.redo ?? { note: "" } };
    this.set(move.key, others.size > 0 ? reopened : entry);
    this.carryNeighbours(move);
    this.world.files = move.files;
    for (const id of move.findings) this.takenBack.add(id);
  }

  /** Moves the baseline along with a taking back, so that the unit is not paid for again. */
  private rehash({ key, fix, findings, files }: Move): Entry {
    const entry = this.entry(key);
    const from = this.blobHash(key, this.world.files) ?? entry.baseline;
    const whole = findings.length === fix.findings.length && entry.baseline === fix.after;
    const intact = fix.patches.every(({ path, blob }) => this.world.files.blob(path) === (blob ?? null));
    const likely = this.blobHash(key, files) ?? (whole ? fix.before : undefined);
    const certain = this.blobHash(key, files) ?? (intact ? likely : undefined);
    if (certain === undefined) this.unknown.add(key);
    // A wrong guess at the baseline only makes the unit due. One at a decision's hash would make that expire.
    const baseline = likely !== undefined && from === entry.baseline ? likely : entry.baseline;
    const fixes = entry.fixes?.map((each) =>
      each.id === fix.id && !whole && each.after === entry.baseline ? { ...each, after: baseline ?? each.after } : each,
    );
    return { ...followOwnChange(entry, from, certain), fixes, baseline };
  }

  /** Other units in the changed files get another hash too, and what reviewers said of them has to outlive that. */
  private carryNeighbours({ key: own, fix, files }: Move): void {
    const paths = fix.patches.flatMap(({ path }) => fromRoot(this.root, path) ?? []);
    for (const [key, entry] of this.world.units) {
      if (key === own || !(entry.decisions || entry.dismissals)) continue;
      const inFile = (path: string): boolean =>
        this.start.memory.settings?.fileUnits
          ? key === path
          : key.includes(path) || (entry.dismissals ?? []).some(({ finding }) => finding.path === path);
      if (!paths.some(inFile)) continue;
      const from = this.blobHash(key, this.world.files) ?? entry.baseline;
      this.set(key, followOwnChange(entry, from, this.blobHash(key, files)));
    }
  }

  private blobHash(key: string, files: Snapshot): string | undefined {
    const id = this.start.memory.settings?.fileUnits ? files.blob(fromTop(this.root, key)) : null;
    return id ? fileHash(id) : undefined;
  }

  /** Undefined where a taking back, in this review or an earlier one, has left it unknown. The next run pins it. */
  private hashOf({ unit, fragment }: OpenFinding): string | undefined {
    const { redo, decisions = [], dismissals = [] } = this.start.units.get(unit) ?? {};
    const unpinned = [...decisions.filter(({ finding }) => finding), ...dismissals].some((each) => !each.fragment);
    const known = !this.unknown.has(unit) && !unpinned && !redo;
    return this.blobHash(unit, this.world.files) ?? (known ? (this.entry(unit).baseline ?? fragment) : undefined);
  }

  private async quoteNow({ path, quote }: OpenFinding, before: Snapshot): Promise<string | undefined> {
    if (path === undefined || !quote) return quote;
    const file = fromTop(this.root, path);
    const [fixed, now] = [await before.textIfAny(file), await this.world.files.textIfAny(file)];
    return fixed === undefined || now === undefined ? quote : requote(quote, fixed, now);
  }

  /** The end of the sentence that says what was done. */
  private fateOfFix({ id, fix }: OpenFinding, moves: readonly Move[], before: Snapshot): string {
    if (!fix) return ".";
    if (!this.takenBack.has(id)) return ". The state holds no patch of its fix, so undo that by hand.";
    const patches = moves.flatMap((move) => move.fix.patches);
    const missing = patches.find(({ kind, path }) => kind === "edited" && !before.entry(path));
    if (missing)
      return `. \`${fromRoot(this.root, missing.path)}\` is gone; if it was moved, undo the fix there by hand.`;
    const undone = moves.length > 0 && this.world.files.differences(before).length === 0;
    return undone ? ". Its fix was undone already." : ", and took back its fix.";
  }

  private entry(key: string): Entry {
    return this.world.units.get(key) ?? {};
  }

  private set(key: string, entry: Entry): void {
    this.world.units.set(key, entry);
    this.touched.add(key);
  }
}

function describeOverlap({ clashes, inTheWay }: Extract<Plan, { kind: "overlap" }>, root: string): string {
  const places = clashes.slice(0, PLACES_SHOWN).map(({ path, line }) => `\`${fromRoot(root, path)}\` line ${line}`);
  if (clashes.length > places.length) places.push(`and ${clashes.length - places.length} more`);
  return inTheWay.length > 0
    ? `the later fix of ${list(inTheWay)} changed the same words (${places.join(", ")}). Give the command again with \`--force\` to take that back too.`
    : `the same words have been edited since (${places.join(", ")}), and such an edit is never undone. Put the old words back by hand, then give the command again.`;
}

function list(ids: readonly string[]): string {
  return [...new Set(ids)].map((id) => `\`${id}\``).join(", ");
}
