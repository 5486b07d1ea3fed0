import type { Decision, Entry, FixRecord, OpenFinding } from "../core/entry.js";
import { fileHash } from "../core/hash.js";
import { fromRoot, fromTop } from "../core/paths.js";
import type { Snapshot } from "../core/snapshot.js";
import { GrowingWorld, needsOf, type Step, update, type World } from "../core/world.js";
import { followOwnChange } from "./decisions.js";
import { fixesOf, forgetChanges, reopen, withoutFindings } from "./fixes.js";
import { ownersOf } from "./patch.js";
import { type Clash, revert } from "./revert.js";

export type Verb = "reject" | "dismiss" | "redo";

/** `text` is the reason of a rejection, or the note of a redo. */
export type Command = { verb: Verb; text: string; force: boolean };

/** What happened to one finding. In `message`, backticks mark code. */
export type Answer = { id: string; unit: string; done: boolean; message: string };

const PAST = { reject: "Rejected", dismiss: "Dismissed", redo: "Will redo" };

/** A reviewer's commands, carried out one after another and then given as one step. */
export class Review {
  readonly world: GrowingWorld;
  private readonly touched = new Set<string>();
  private readonly takenBack = new Set<string>();

  constructor(
    private readonly start: World,
    private readonly root: string,
    private readonly now: Date,
  ) {
    this.world = new GrowingWorld(start);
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
      units: [...this.touched].sort().map((key) => update(this.start, key, this.entry(key))),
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

  private async answer(
    { verb, text, force }: Command,
    finding: OpenFinding,
    asked: ReadonlySet<string>,
  ): Promise<Answer> {
    const { id, unit } = finding;
    const own = new Set([id]);
    const reopened: string[] = [];
    const hadFix = this.entry(unit).fixes?.some((fix) => fix.findings.includes(id)) ?? false;
    const obstacle = await this.takeBack(finding, force, reopened);
    const hash = this.hashOf(finding, hadFix && !obstacle);
    let entry = this.entry(unit);
    if (!obstacle)
      entry = {
        ...withoutFindings(entry, own),
        dismissals: entry.dismissals?.filter((each) => each.finding.id !== id),
      };

    if (verb === "reject") entry = withDecision(entry, finding, hash, text, this.now);
    else if (obstacle) return { id, unit, done: false, message: `\`${id}\` was left as it is: ${obstacle}` };
    else if (verb === "redo") {
      const note = [...new Set([entry.redo?.note, text])].filter(Boolean).join("\n");
      entry = { ...forgetChanges(entry, own), redo: { note }, unfixed: undefined, failure: undefined };
    } else {
      const dismissal = { finding: { ...finding, fix: undefined }, fragment: hash };
      const undone = hadFix ? [...new Set([...(entry.undone ?? []), id])].sort() : entry.undone;
      entry = { ...entry, dismissals: [...(entry.dismissals ?? []), dismissal], undone };
    }
    this.set(unit, entry);

    const others = [...new Set(reopened)].filter((other) => !asked.has(other));
    const message = [
      `${PAST[verb]} \`${id}\` in \`${unit}\`${hadFix && !obstacle ? ", and took back its fix" : ""}.`,
      obstacle ? `Its fix is still there: ${obstacle}` : "",
      finding.fix && !hadFix && !this.takenBack.has(id)
        ? "The state holds no patch of its fix, so undo that by hand."
        : "",
      others.length > 0 ? `That also took back the fix of ${list(others)}, which the next run makes again.` : "",
    ];
    return { id, unit, done: !obstacle, message: message.filter(Boolean).join(" ") };
  }

  /** Takes back a finding's fixes, or leaves everything as it is and says what is in the way. */
  private async takeBack({ id, unit }: OpenFinding, force: boolean, reopened: string[]): Promise<string | undefined> {
    const plan: { key: string; fix: FixRecord; only?: string; files: Snapshot }[] = [];
    let files = this.world.files;
    for (const fix of (this.entry(unit).fixes ?? []).filter(({ findings }) => findings.includes(id)).toReversed()) {
      const only = fix.findings.length > 1 && ownersOf(fix.patches)?.has(id) ? id : undefined;
      let result = await revert(files, fix.patches, { only });
      if (result.clashes.length > 0) {
        const later = await this.laterFixesInTheWay(files, fix, only);
        const places = placesOf(result.clashes, this.root);
        if (!later) return `a person has changed the same words since (${places}). Put that right by hand.`;
        if (!force)
          return `the later fix of ${list(later.flatMap((each) => each.fix.findings))} changed the same words (${places}). Add \`--force\` to take that back too.`;
        plan.push(...later);
        result = await revert(later.at(-1)?.files ?? files, fix.patches, { only });
      }
      files = result.files;
      plan.push({ key: unit, fix, only, files });
    }
    for (const { key, fix, only, files: after } of plan) {
      const ids = only ? [only] : fix.findings;
      const others = new Set(ids.filter((each) => each !== id));
      let entry = this.rehash(key, fix, only === undefined, after);
      if (others.size > 0)
        entry = { ...forgetChanges(reopen(entry, others), others), redo: entry.redo ?? { note: "" } };
      this.set(key, entry);
      this.world.files = after;
      for (const each of ids) this.takenBack.add(each);
      reopened.push(...others);
    }
    return undefined;
  }

  /** The fewest later fixes, newest first, after whose taking back this one can go. Undefined if no set of them will do. */
  private async laterFixesInTheWay(
    files: Snapshot,
    fix: FixRecord,
    only?: string,
  ): Promise<{ key: string; fix: FixRecord; files: Snapshot }[] | undefined> {
    const paths = new Set(fix.patches.map(({ path }) => path));
    const attempt = async (
      later: { key: string; fix: FixRecord }[],
    ): Promise<{ key: string; fix: FixRecord; files: Snapshot }[] | undefined> => {
      const plan = [];
      for (const each of later) {
        const result = await revert(plan.at(-1)?.files ?? files, each.fix.patches);
        if (result.clashes.length === 0) plan.push({ ...each, files: result.files });
      }
      return (await revert(plan.at(-1)?.files ?? files, fix.patches, { only })).clashes.length === 0 ? plan : undefined;
    };
    let plan = await attempt(
      fixesOf(this.world)
        .filter((each) => each.fix.order > fix.order && each.fix.patches.some(({ path }) => paths.has(path)))
        .reverse(),
    );
    for (const each of plan ?? [])
      plan = (await attempt(plan?.filter((other) => other.fix !== each.fix) ?? [])) ?? plan;
    return plan;
  }

  /** Moves the baseline along with a taking back where the new hash can be told, so that the unit is not paid for again. */
  private rehash(key: string, fix: FixRecord, whole: boolean, after: Snapshot): Entry {
    const entry = this.entry(key);
    const [from = entry.baseline, to] = [this.blobHash(key, this.world.files), this.blobHash(key, after)];
    const intact = fix.patches.every(({ path, blob }) => this.world.files.blob(path) === (blob ?? null));
    const hash = to ?? (whole && intact && entry.baseline === fix.after ? fix.before : undefined);
    const judged = hash !== undefined && from === entry.baseline;
    const fixes = entry.fixes?.map((each) =>
      each.id === fix.id && !whole && judged && each.after === from ? { ...each, after: hash } : each,
    );
    return { ...followOwnChange(entry, from, hash), fixes, baseline: judged ? hash : entry.baseline };
  }

  private blobHash(key: string, files: Snapshot): string | undefined {
    const id = this.start.memory.settings?.fileUnits ? files.blob(fromTop(this.root, key)) : null;
    return id ? fileHash(id) : undefined;
  }

  /** Undefined where a taking back has left it unknown. The next run pins it. */
  private hashOf({ unit, fragment, fix }: OpenFinding, tookBack: boolean): string | undefined {
    const { baseline } = this.entry(unit);
    const moved = baseline !== this.start.units.get(unit)?.baseline;
    const filesMoved = tookBack || (fix !== undefined && this.takenBack.size > 0);
    return this.blobHash(unit, this.world.files) ?? (filesMoved && !moved ? undefined : (baseline ?? fragment));
  }

  private entry(key: string): Entry {
    return this.world.units.get(key) ?? {};
  }

  private set(key: string, entry: Entry): void {
    this.world.units.set(key, entry);
    this.touched.add(key);
  }
}

function withDecision(
  entry: Entry,
  finding: OpenFinding,
  fragment: string | undefined,
  reason: string,
  now: Date,
): Entry {
  const { id, unit, ruleId: rule, discriminator, quote } = finding;
  const file = entry.decisions?.find((decision) => decision.finding === id)?.file ?? `${id.replace(/\W/g, "")}.yml`;
  const decision: Decision = {
    file,
    unit,
    rule,
    discriminator: discriminator || undefined,
    quote,
    fragment,
    finding: id,
    reason,
    decidedAt: now.toISOString(),
  };
  return {
    ...entry,
    decisions: [...(entry.decisions ?? []).filter((each) => each.file !== file), decision],
    hiddenBy: [...new Set([...(entry.hiddenBy ?? []), file])].sort(),
  };
}

function placesOf(clashes: readonly Clash[], root: string): string {
  return clashes
    .slice(0, 5)
    .map(({ path, line }) => `\`${fromRoot(root, path)}\` line ${line}`)
    .join(", ");
}

function list(ids: readonly string[]): string {
  return ids.map((id) => `\`${id}\``).join(", ");
}
