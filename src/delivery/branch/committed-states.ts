import { UserError } from "../../core/errors.js";
import { commitsOnlyIn } from "../../git/read-history.js";
import { stateFilesIn } from "../../state/format/in-git.js";
import { parseState } from "../../state/format/read-state.js";
import { NewerFormatError } from "../../state/format/schemas.js";
import type { StateFiles } from "../../state/format/state-files.js";
import type { State } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";

/** Reads one instance's state from commits, each only once. */
export class CommittedStates {
  /** What could not be read, and was passed over. */
  readonly notes = new Set<string>();
  private readonly filesByCommit = new Map<string, StateFiles>();
  private readonly parsed: { files: StateFiles; state: State }[] = [];

  constructor(
    private readonly context: ForgeContext,
    private readonly names: BranchNames,
  ) {}

  async filesAt(commit: string): Promise<StateFiles> {
    const files =
      this.filesByCommit.get(commit) ?? (await stateFilesIn(this.context.store, commit, this.names.directory));
    this.filesByCommit.set(commit, files);
    return files;
  }

  /** Commits with the same state give the same object, which spares parsing and merging an entry for every unit. */
  async at(commit: string): Promise<State> {
    const files = await this.filesAt(commit);
    const known = this.parsed.find((each) => sameFiles(each.files, files));
    if (known) return known.state;
    const state = parseState(this.names.directory, files);
    this.parsed.push({ files, state });
    return state;
  }

  async onBranch(commit: string): Promise<State> {
    try {
      return await this.at(commit);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(`On the branch ${this.names.branch}, ${error.message}`, { cause: error });
    }
  }

  /** Nobody can mend a commit that both sides have left behind, so the base's state stands in where it is broken. */
  async atMergeBase(commit: string | undefined, base: string): Promise<State> {
    try {
      return await this.at(commit ?? base);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return this.at(base);
    }
  }

  /**
   * Nobody can mend the head of a pull request that has ended either. A broken file is read as it was before it broke,
   * so the decisions and findings in the others still count. The head's history must have been fetched.
   */
  async atEndOfPullRequest(number: number, head: string, base: string): Promise<State> {
    const { directory } = this.names;
    const files = new Map(await this.filesAt(head));
    for (const [name, bytes] of [...files]) {
      if (this.isReadable(name, bytes)) continue;
      const earlier = await this.lastReadable(name, head, base);
      if (earlier) files.set(name, earlier);
      else files.delete(name);
      const instead = earlier ? "its last readable version was used" : "it was left out";
      this.notes.add(`Pull request ${number} ended with ${directory}/${name} unreadable, so ${instead}.`);
    }
    return parseState(directory, files);
  }

  private async lastReadable(name: string, head: string, base: string): Promise<Buffer | undefined> {
    const changes = await commitsOnlyIn(this.context.store, head, [base], `${this.names.directory}/${name}`);
    for (const commit of [...changes.map(({ id }) => id).reverse(), base]) {
      const bytes = (await this.filesAt(commit)).get(name);
      if (bytes && this.isReadable(name, bytes)) return bytes;
    }
    return undefined;
  }

  private isReadable(name: string, bytes: Buffer): boolean {
    try {
      parseState(this.names.directory, new Map([[name, bytes]]));
      return true;
    } catch (error) {
      // State in a newer format is whole, and upgrading reads it.
      if (!(error instanceof UserError) || error instanceof NewerFormatError) throw error;
      return false;
    }
  }
}

function sameFiles(a: StateFiles, b: StateFiles): boolean {
  return a.size === b.size && [...a].every(([name, bytes]) => b.get(name)?.equals(bytes));
}
