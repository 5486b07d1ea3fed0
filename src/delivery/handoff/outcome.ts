import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { UserError } from "../../core/errors.js";
import { compare } from "../../core/hash.js";
import type { Address, Instance } from "../../instance/instance.js";
import { apply } from "../../state/apply.js";
import type { PastEdit } from "../../state/entry.js";
import { formatSteps, parseSteps } from "../../state/format/journal.js";
import type { Step } from "../../state/step.js";
import type { World } from "../../state/world.js";
import type { Delivery, Destination, StartingPoint } from "../destination.js";

// No name of an instance or a target holds a "+".
const FILE_NAME = /^([^+]+)\+([^+]+)\+(\d+)of(\d+)\+\w+\.jsonl$/;

/** The destination of a job that may not push. Its steps are written to a directory, for another job to publish. */
export class Outcome implements Destination {
  private readonly file: string;
  private readonly steps: Step[] = [];
  private start?: World;

  constructor(
    /** Where the run starts from. It is only read. */
    private readonly source: Destination,
    private readonly directory: string,
    private readonly instance: Instance,
    { index, count } = { index: 1, count: 1 },
  ) {
    const name = [instance.name, instance.target, `${index}of${count}`, crypto.randomUUID().slice(0, 8)].join("+");
    this.file = join(directory, `${name}.jsonl`);
  }

  async open(): Promise<StartingPoint> {
    const { traits, writes, include } = this.instance;
    if (!traits.unitsAreFiles && include.length === 0 && writes.some((glob) => glob.includes("$UNIT"))) {
      throw new UserError(
        "The job that publishes calls no scope, so it cannot tell what $UNIT in writes is. Give the task an include that its units' files match.",
      );
    }
    const opened = await this.source.open();
    this.start = opened.world;
    return opened;
  }

  /** Proves that we can write before anything is paid for. */
  begin(): Promise<void> {
    return this.save([]);
  }

  async save(steps: Step[]): Promise<void> {
    mkdirSync(this.directory, { recursive: true });
    appendFileSync(this.file, formatSteps(steps));
    for (const step of steps) this.steps.push(step);
  }

  otherTasksEdits(): Promise<PastEdit[]> {
    return this.source.otherTasksEdits();
  }

  async deliver(): Promise<Delivery> {
    if (!this.start) throw new Error("An outcome was delivered before it was opened.");
    // An empty file tells a shard that had nothing to do from one that is missing.
    await this.save([]);
    const { world, applied } = apply(this.start, this.steps);
    return { world, applied, delivered: "outcome", problems: [], notes: [] };
  }

  close(): void {
    this.source.close();
  }
}

export type OutcomeFile = Pick<Address, "name" | "target"> & {
  /** From the directory. */
  path: string;
  index: number;
  count: number;
  read(): Step[];
};

/** Every outcome at any depth below a directory, in the order of their shards. */
export function listOutcomes(directory: string): OutcomeFile[] {
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`${directory} is not a directory. Download the other jobs' outcomes into it first.`);
  }
  const outcomes: OutcomeFile[] = [];
  for (const path of readdirSync(directory, { recursive: true, encoding: "utf8" })) {
    const [, name, target, index, count] = FILE_NAME.exec(basename(path)) ?? [];
    if (!name || !target) continue;
    const read = (): Step[] => parseSteps(path, readFileSync(join(directory, path), "utf8"));
    outcomes.push({ name, target, path, index: Number(index), count: Number(count), read });
  }
  return outcomes.sort((a, b) => a.index - b.index || compare(a.path, b.path));
}
