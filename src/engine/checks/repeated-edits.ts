import type { Unit } from "../../api/task.js";
import { fromRoot } from "../../core/paths.js";
import { collapse } from "../../core/text.js";
import type { ProposedEdit } from "../../state/edit-history.js";
import { repeats, reverses } from "../../state/edit-history.js";
import type { PastEdit } from "../../state/entry.js";
import type { State } from "../../state/world.js";
import { entryOf } from "../../state/world.js";
import { comesAfter } from "../schedule/unit-order.js";
import type { Services } from "../services.js";

const CHARACTERS_SHOWN = 60;

/** Finds past edits that a fix would repeat or reverse, without going through every unit's history. */
export class EditIndex {
  /** The keys of the units that have made an edit, by the hashes of its old and new words. */
  private readonly unitsByEdit = new Map<string, Set<string>>();
  private otherTasksEdits?: Promise<PastEdit[]>;

  constructor(private readonly services: Services) {}

  add(key: string, history: readonly PastEdit[]): void {
    for (const { from, to } of history) this.unitsByEdit.set(from + to, this.unitsThatChanged(from, to).add(key));
  }

  /** Undefined if the edits repeat nothing that a person undid, and undo no other fix. */
  async whyRefused(state: State, unit: Unit, edits: readonly ProposedEdit[]): Promise<string | undefined> {
    const ofOtherTasks = edits.some(({ edit }) => edit.byModel) ? await this.readOtherTasksEdits() : [];
    for (const proposed of edits) {
      if (this.repeatsUndoneEdit(state, proposed)) {
        return `It repeats a change to ${this.describe(proposed)} that a person undid.`;
      }
      if (this.reversesOwnFix(state, unit, proposed)) {
        return `It undoes an earlier fix, by changing ${this.describe(proposed)} back.`;
      }
      if (ofOtherTasks.some((past) => past.byModel && reverses(proposed, past))) {
        return `It undoes another task's fix, by changing ${this.describe(proposed)} back.`;
      }
    }
    return undefined;
  }

  /** If the same edit can be made at the same position again, someone must have undone it. */
  private repeatsUndoneEdit(state: State, proposed: ProposedEdit): boolean {
    const { from, to } = proposed.edit;
    return [...this.unitsThatChanged(from, to)].some((key) =>
      entryOf(state, key).editHistory?.some((past) => repeats(proposed, past)),
    );
  }

  /** Code may rightly reverse a merged fix, as when a file moved back. Two models that do so only disagree. */
  private reversesOwnFix(state: State, unit: Unit, proposed: ProposedEdit): boolean {
    const { from, to, byModel } = proposed.edit;
    return [...this.unitsThatChanged(to, from)].some((key) => {
      // A later item of a migration may well remove what an earlier one needed for a while.
      if (comesAfter(unit).includes(key)) return false;
      const { editHistory = [], fixes } = entryOf(state, key);
      const isUnderReview = key !== unit.key && fixes !== undefined;
      return editHistory.some((past) => reverses(proposed, past) && (isUnderReview || (past.byModel && byModel)));
    });
  }

  private unitsThatChanged(from: string, to: string): Set<string> {
    return this.unitsByEdit.get(from + to) ?? new Set();
  }

  private readOtherTasksEdits(): Promise<PastEdit[]> {
    this.otherTasksEdits ??= this.services.otherTasksEdits();
    return this.otherTasksEdits;
  }

  private describe({ path, oldText }: ProposedEdit): string {
    const words = collapse(oldText).slice(0, CHARACTERS_SHOWN);
    return `${words ? `${JSON.stringify(words)} in ` : ""}${fromRoot(this.services.instance.root, path)}`;
  }
}
