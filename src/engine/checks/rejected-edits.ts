import { findQuote } from "../../core/find-quote.js";
import type { Snapshot } from "../../core/snapshot.js";
import { collapse, shorten } from "../../core/text.js";
import type { ProposedEdit } from "../../state/edit-history.js";
import type { Decision } from "../../state/entry.js";
import type { State } from "../../state/world.js";

const LONGEST_REASON = 300;

/** `changes` are the old and the new words of each change that was made for the rejected finding, as hashes. */
type Rejected = { decision: Decision; changes: string[] };

/** The edits that reviewers have rejected. What is wrong on one page may be right on another, so a person has to say. */
export class RejectedEdits {
  /** By their first change. */
  private readonly rejected = new Map<string, Rejected[]>();

  constructor(state: State) {
    for (const { decisions = [], editHistory } of state.units.values()) {
      if (!editHistory) continue;
      const ids = new Set(decisions.map(({ finding }) => finding));
      // A change that was made for several findings at once may be right for one that was not rejected.
      const edits = editHistory.filter(({ findings }) => findings.every((id) => ids.has(id)));
      for (const decision of decisions) {
        const own = edits.filter(({ findings }) => findings.some((id) => id === decision.finding));
        const changes = own.map(({ from, to }) => from + to);
        const [first] = changes;
        if (first) this.rejected.set(first, [...(this.rejected.get(first) ?? []), { decision, changes }]);
      }
    }
  }

  /** Undefined unless a fix of the unit `key` makes all the changes of an edit that was rejected in another unit. */
  async whyRefused(key: string, edits: readonly ProposedEdit[], before: Snapshot): Promise<string | undefined> {
    if (this.rejected.size === 0) return undefined;
    const proposed = new Map(edits.map((each) => [each.edit.from + each.edit.to, each]));
    for (const [change, { path }] of proposed) {
      for (const { decision, changes } of this.rejected.get(change) ?? []) {
        if (decision.unit === key || !changes.every((each) => proposed.has(each))) continue;
        // Adding a comma or a word is the same edit only in the same phrase.
        const replacesWords = changes.some((each) => /[\p{L}\p{N}]/u.test(proposed.get(each)?.oldText ?? ""));
        if (!replacesWords && findQuote((await before.textIfAny(path)) ?? "", decision.quote ?? "").length === 0)
          continue;
        const reason = shorten(collapse(decision.reason), LONGEST_REASON);
        return `A reviewer rejected the same change in ${decision.unit}: ${reason}`;
      }
    }
    return undefined;
  }
}
