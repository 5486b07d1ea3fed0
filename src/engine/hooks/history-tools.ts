import type { History } from "../../api/history.js";
import { NotTextError, UserError } from "../../core/errors.js";
import type { Snapshot } from "../../core/snapshot.js";
import { decodeText } from "../../core/text.js";
import { asFileChanges, type BranchHistory } from "../../git/branch-history.js";
import type { Services } from "../services.js";
import { describeValue } from "./hook-call.js";

const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

/** The hooks' `history`, for one run of a task. */
export class HistoryTools {
  /** The files that `uncommitted` has named, by their ids. Git may not hold them. */
  private readonly uncommittedFiles = new Map<string, () => Promise<Buffer>>();

  private constructor(
    private readonly services: Services,
    /** Undefined in a repository that has no commit yet. */
    private readonly start?: { commit: string; branch: BranchHistory },
  ) {}

  static async open(services: Services): Promise<HistoryTools> {
    const commit = await services.startCommit();
    if (!commit) return new HistoryTools(services);
    return new HistoryTools(services, {
      commit,
      branch: await services.pastCommits.leadingTo(commit, services.signal),
    });
  }

  async latest(count: number): ReturnType<History["latest"]> {
    if (!(count >= 0)) throw new UserError(`history.latest takes a number, but got ${describeValue(count)}.`);
    return (await this.start?.branch.latest(Math.floor(count))) ?? { commits: [], fetchFailed: false };
  }

  async since(commit: string): ReturnType<History["since"]> {
    checkId(commit, "since");
    return this.start?.branch.since(commit);
  }

  async uncommitted(files: Snapshot): ReturnType<History["uncommitted"]> {
    const committed = this.start && (await this.services.pastCommits.filesAt(this.start.commit));
    const paths = committed ? files.differences(committed) : files.paths();
    const changes = asFileChanges(
      paths.map((path) => ({ path, from: committed?.entry(path) ?? null, to: files.entry(path) ?? null })),
    );
    for (const { path, after } of changes) if (after) this.uncommittedFiles.set(after, () => files.bytes(path));
    return changes;
  }

  async read(ids: readonly string[]): ReturnType<History["read"]> {
    for (const id of ids) checkId(id, "read");
    const committed = ids.filter((id) => !this.uncommittedFiles.has(id));
    const contents = committed.length > 0 ? await this.start?.branch.read(committed) : new Map<string, Buffer>();
    if (!contents) return undefined;
    const texts = new Map<string, string>();
    for (const id of ids) {
      try {
        const bytes = contents.get(id) ?? (await this.uncommittedFiles.get(id)?.());
        if (bytes) texts.set(id, decodeText(bytes, id));
      } catch (error) {
        if (!(error instanceof NotTextError)) throw error;
      }
    }
    return texts;
  }
}

/** Git would take anything else for an option or a revision. */
function checkId(id: string, method: string): void {
  if (OBJECT_ID.test(id)) return;
  throw new UserError(`history.${method} takes git's full ids, but got ${describeValue(id)}.`);
}
