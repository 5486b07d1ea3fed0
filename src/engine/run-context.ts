import type { PriorDecision } from "../api/task.js";
import { compare } from "../core/hash.js";
import type { ReviewedChange } from "../core/reviewed-change.js";
import type { Snapshot } from "../core/snapshot.js";
import { MutableWorld } from "../state/apply.js";
import { forHooks } from "../state/decisions.js";
import type { Entry } from "../state/entry.js";
import { NO_ENTRY } from "../state/entry.js";
import { Mutes, rejectionsOf } from "../state/mutes.js";
import type { Step } from "../state/step.js";
import type { State, World } from "../state/world.js";
import { earliestCommit } from "../state/world.js";
import { withFoundVerify } from "./checks/found-verify.js";
import { RejectedEdits } from "./checks/rejected-edits.js";
import { EditIndex } from "./checks/repeated-edits.js";
import { Readiness } from "./checks/verify-readiness.js";
import type { Prepared } from "./hooks/hook-runner.js";
import { HookRunner } from "./hooks/hook-runner.js";
import { Room } from "./schedule/room.js";
import { checkRulesOfDecisions } from "./select/check-decisions.js";
import type { ContextFiles } from "./select/task-version.js";
import { findContextFiles, taskVersion } from "./select/task-version.js";
import type { UnitFilter } from "./select/unit-filter.js";
import { Scope } from "./select/units-and-hashes.js";
import type { DueRules } from "./select/why-due.js";
import type { Services } from "./services.js";
import type { Judging } from "./unit/judging.js";

const RECENT_DECISIONS = 20;

/** What all the attempts of one instance's run share. They only read it; the scheduler changes it through its methods. */
export class RunContext {
  readonly services: Services;
  /** The files as they were when the run began. */
  readonly startFiles: Snapshot;
  readonly dueRules: DueRules;
  readonly contextFiles: ContextFiles;
  /** What reviewers have rejected lately, which every judge is shown. */
  readonly recentDecisions: Omit<PriorDecision, "expired">[];
  readonly editIndex: EditIndex;
  readonly rejectedEdits: RejectedEdits;
  readonly mutes: Mutes;
  readonly readiness: Readiness;
  readonly room: Room;
  /** Given where the run reviews a contributor's change. */
  readonly change?: ReviewedChange;
  private readonly mutableWorld: MutableWorld;
  private readonly judgedHashes = new Map<string, string>();
  private readonly judgedInPassing = new Map<string, Judging>();
  private commit?: Promise<string | undefined>;
  private earliest?: Promise<Snapshot | undefined>;
  private commitsOfQueued: string[] = [];
  private lastFixOrder = 0;

  private constructor(
    readonly hooks: HookRunner,
    private currentScope: Scope,
    readonly prepared: Prepared,
    private readonly start: World,
    filter: UnitFilter,
    /** The task would fix, but it found no command to verify a fix with. So it only reports. */
    readonly foundNoVerify: boolean,
  ) {
    const { instance, now } = hooks.services;
    this.services = hooks.services;
    this.startFiles = start.files;
    this.mutableWorld = new MutableWorld(start);
    this.contextFiles = findContextFiles(instance, hooks.evidence, start.files);
    this.dueRules = {
      version: taskVersion(instance, this.contextFiles, prepared),
      ownsStaleness: instance.traits.hashing === "contentHash",
      recheckAfter: instance.recheckAfter,
      maxAge: instance.maxAge,
      now,
    };
    this.recentDecisions = latestDecisions(start);
    this.editIndex = new EditIndex(hooks.services);
    this.rejectedEdits = new RejectedEdits(start);
    this.mutes = Mutes.of(start);
    this.readiness = new Readiness(hooks, start.files);
    this.change = filter.change;
    this.room = new Room(instance, start, filter, this.scope);
    start.units.forEach((entry, key) => {
      this.index(key, entry);
    });
  }

  /** Calls the hooks that come before any unit: `findVerify`, `prepare`, `sharedHash` and `scope`. */
  static async open(services: Services, start: World, filter: UnitFilter): Promise<RunContext> {
    checkRulesOfDecisions(services.instance, start);
    const instance = await withFoundVerify(services, start.files);
    const hooks = new HookRunner({ ...services, instance }, start.memory);
    const prepared = await hooks.prepare(start.files);
    const scope = await Scope.open(hooks, start);
    const foundNoVerify = instance.writes.length < services.instance.writes.length;
    return new RunContext(hooks, scope, prepared, start, filter, foundNoVerify);
  }

  /** The files and the state, with every step accepted so far. */
  get world(): Readonly<World> {
    return this.mutableWorld;
  }

  get scope(): Scope {
    return this.currentScope;
  }

  get nextFixOrder(): number {
    return this.lastFixOrder + 1;
  }

  /** The hash at which this run last judged a unit, if it has. */
  judgedHash(key: string): string | undefined {
    return this.judgedHashes.get(key);
  }

  noteJudged(key: string, hash: string): void {
    this.judgedHashes.set(key, hash);
  }

  /** A judging of this unit that another unit's kept fix has paid for. */
  judgingInPassing(key: string): Judging | undefined {
    return this.judgedInPassing.get(key);
  }

  noteJudgedInPassing(key: string, judging: Judging): void {
    this.judgedInPassing.set(key, judging);
  }

  startCommit(): Promise<string | undefined> {
    this.commit ??= this.services.startCommit();
    return this.commit;
  }

  /** The files at the commit on which this entry's unit was judged. */
  async previousFiles({ judged }: Entry): Promise<Snapshot | undefined> {
    return judged?.commit ? this.services.pastCommits.filesAt(judged.commit, this.commitsOfQueued) : undefined;
  }

  /** The files at the commit of the oldest judging that was remembered when the run began. */
  earliestFiles(): Promise<Snapshot | undefined> {
    const read = async (commit?: string): Promise<Snapshot | undefined> =>
      commit ? this.services.pastCommits.filesAt(commit, this.commitsOfQueued) : undefined;
    this.earliest ??= read(earliestCommit(this.start));
    return this.earliest;
  }

  /** Lets one fetch bring the commits that all of these units will need. */
  noteQueued(keys: readonly string[]): void {
    const commits = keys.map((key) => this.world.units.get(key)?.judged?.commit);
    this.commitsOfQueued = [...new Set(commits)].filter((commit) => commit !== undefined);
  }

  /** The only way in which the run's files and state change. */
  accept(step: Step): void {
    if (!this.mutableWorld.tryApply(step)) throw new Error("A step was stale on the very world that it was made on.");
    for (const { key, now } of step.units) {
      if (now) this.index(key, now);
      this.room.note(key, now ?? NO_ENTRY);
    }
  }

  /** Lists the units again, after the task has changed its bookkeeping. */
  async reopenScope(): Promise<void> {
    this.currentScope = await Scope.open(this.hooks, this.world);
  }

  private index(key: string, { editHistory, fixes }: Entry): void {
    if (editHistory) this.editIndex.add(key, editHistory);
    if (fixes) this.lastFixOrder = Math.max(this.lastFixOrder, ...fixes.map(({ order }) => order));
  }
}

function latestDecisions(state: State): RunContext["recentDecisions"] {
  return rejectionsOf(state)
    .sort((a, b) => compare(a.decidedAt ?? "", b.decidedAt ?? "") || compare(a.file, b.file))
    .slice(-RECENT_DECISIONS)
    .map(forHooks);
}
