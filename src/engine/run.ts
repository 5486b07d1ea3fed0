import type { PriorDecision, Unit } from "../api/task.js";
import { messageOf, UserError } from "../core/errors.js";
import { compare, hashData } from "../core/hash.js";
import { fromTop } from "../core/paths.js";
import type { Snapshot } from "../core/snapshot.js";
import { instanceFor } from "../instance/overrides.js";
import type { PastEdit } from "../state/entry.js";
import { MutableWorld, type Step, type World } from "../state/world.js";
import { contentKey, type EvidenceKey, listKey } from "../workspace/evidence.js";
import { runVerifyCommands, withFoundVerify } from "./checks/verify.js";
import { HookRunner, type Memo } from "./hooks/hook-runner.js";
import { type Prepared, prepare } from "./hooks/prepare.js";
import { Scope } from "./select/units.js";
import type { Today } from "./select/why-due.js";
import type { Services } from "./services.js";
import { shown } from "./unit/judge.js";

const RECENT_DECISIONS = 20;
const SANDBOX_HINT =
  "If it passes in your shell: commands get no network, git or home directory. See the task's sandbox setting.";

/** One unit's turn. */
export type Turn = { run: Run; unit: Unit; memo: Memo };

/** `failure` is false where the fault lies in the files, and a later commit may mend it. */
export type NoFixes = { why: string; detail: string; failure: boolean };

/** What the turns of one instance's run share. Only accepting a step changes its world. */
export class Run {
  readonly world: MutableWorld;
  readonly today: Today;
  readonly recentDecisions: Omit<PriorDecision, "expired">[];
  /** The hash at which this run last judged each unit. */
  readonly judgedAt = new Map<string, string>();
  /** The units that hold a trace, by the hashes of what it replaced and what it put there. */
  readonly traced = new Map<string, Set<string>>();
  /** A fix that runs commands may read anything, so one made on older files would only be paid for twice. */
  fixesTakeTurns: boolean;
  /** Why no fix can be checked, once that has been tried. */
  noFixes?: Promise<NoFixes | undefined>;
  private lastOrder = 0;
  private others?: Promise<PastEdit[]>;
  private readonly contextQuestions: Set<EvidenceKey>;

  private constructor(
    readonly services: Services,
    readonly hooks: HookRunner,
    public scope: Scope,
    private readonly start: World,
    readonly prepared: Prepared,
  ) {
    const { instance, now } = services;
    const { root, context, recheckAfter, maxAge } = instance;
    const listing = (globs: string[]): EvidenceKey => listKey({ root, globs, ignore: [], all: false });
    const missing = context.find(
      (glob) => !glob.startsWith("!") && hooks.answers.list(start.files, listing([glob])).length === 0,
    );
    if (missing) throw new UserError(`context names ${missing}, but no file under the target's root matches it.`);
    const files =
      context.length > 0 ? hooks.answers.list(start.files, listing(context)).map((path) => fromTop(root, path)) : [];
    const contextBlobs = files.map((path) => [path, start.files.blob(path)]);
    const version = hashData([instance.version, contextBlobs, ...(prepared.hash === undefined ? [] : [prepared.hash])]);
    this.today = { version, ownsStaleness: scope.hashing === "contentHash", recheckAfter, maxAge, now };
    this.contextQuestions = new Set([listing(context), ...files.map(contentKey)]);
    this.world = new MutableWorld(start);
    this.fixesTakeTurns = instance.agent.fixTools.includes("bash");

    const decisions = [];
    for (const [key, entry] of start.units) {
      if (entry.decisions) decisions.push(...entry.decisions);
      if (entry.traces || entry.fixes) this.index(key);
    }
    decisions.sort((a, b) => compare(a.decidedAt ?? "", b.decidedAt ?? "") || compare(a.file, b.file));
    this.recentDecisions = decisions.slice(-RECENT_DECISIONS).map(shown);
  }

  /** Runs `prepare` and `scope`. */
  static async open(given: Services, start: World): Promise<Run> {
    const services = { ...given, instance: await withFoundVerify(given, start.files) };
    const hooks = new HookRunner(services);
    const prepared = await prepare(hooks, start.files);
    return new Run(services, hooks, await Scope.open(hooks, start.files), start, prepared);
  }

  get untouched(): Snapshot {
    return this.start.files;
  }

  get nextOrder(): number {
    return this.lastOrder + 1;
  }

  accept(step: Step): void {
    if (!this.world.tryApply(step)) throw new Error("A step was stale on the very world that it was made on.");
    for (const { key } of step.units) this.index(key);
  }

  private index(key: string): void {
    const { traces = [], fixes = [] } = this.world.units.get(key) ?? {};
    for (const { from, to } of traces)
      this.traced.set(from + to, (this.traced.get(from + to) ?? new Set<string>()).add(key));
    for (const { order } of fixes) this.lastOrder = Math.max(this.lastOrder, order);
  }

  isContext(question: EvidenceKey): boolean {
    return this.contextQuestions.has(question);
  }

  otherTraces(): Promise<PastEdit[]> {
    this.others ??= this.services.otherTraces();
    return this.others;
  }

  /** Runs `scope` again, after a change to the bookkeeping. */
  async rescope(): Promise<void> {
    this.scope = await Scope.open(this.hooks, this.world.files);
  }

  /** Whether a unit holds up those that come after it. */
  isUnsettled(key: string): boolean {
    if (!this.scope.find(key)) return false;
    const { baseline, failure, findings = [], hiddenBy, dismissals } = this.world.units.get(key) ?? {};
    // What a reviewer turned down was not done either.
    const turnedDown = Boolean(hiddenBy ?? dismissals) && findings.length === 0;
    return baseline === undefined || failure !== undefined || turnedDown || findings.some(({ fix }) => !fix);
  }

  /** No sandbox, or a `verify` that fails on the untouched files, would refuse every fix. So both are tried before any is paid for. */
  whyNoFixes(unit: Unit): Promise<NoFixes | undefined> {
    this.noFixes ??= this.tryCommands(unit);
    return this.noFixes;
  }

  private async tryCommands(unit: Unit): Promise<NoFixes | undefined> {
    const { instance, workspace } = this.services;
    if (instanceFor(instance, unit).verifyCommands.length === 0 && !instance.agent.fixTools.includes("bash"))
      return undefined;
    try {
      await workspace.probe();
    } catch (error) {
      return { why: "commands cannot run", detail: messageOf(error), failure: true };
    }
    const names = unit.path === undefined ? [] : [unit.path];
    const detail = await runVerifyCommands(this.hooks, instance.verifyCommands, unit, this.untouched, names);
    const hint = workspace.sandboxed ? `\n${SANDBOX_HINT}` : "";
    return detail ? { why: "verify fails on the untouched files", detail: detail + hint, failure: false } : undefined;
  }
}
