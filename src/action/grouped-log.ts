import * as core from "@actions/core";
import type { ProgressEvent } from "../core/run-result.js";
import { forLog } from "../report/escape.js";
import { labelOf, lineFor } from "../report/result-figures.js";

const UNITS_BETWEEN_LINES = 25;

/**
 * A log group for each task. Groups cannot interleave, so the first task to start writes as it goes, and the others'
 * lines wait for their turn.
 */
export class GroupedLog {
  private readonly groups = new Map<string, { lines: string[]; finished: boolean; opened: boolean; done: number }>();

  show(event: ProgressEvent): void {
    const label = labelOf(event);
    if (event.kind === "started") this.groups.set(label, { lines: [], finished: false, opened: false, done: 0 });
    const group = this.groups.get(label);
    if (!group) return;
    const line = lineFor(event);
    if (line !== undefined) group.lines.push(line);
    if (event.kind === "unit" && ++group.done % (group.done > 200 ? 1000 : UNITS_BETWEEN_LINES) === 0)
      group.lines.push(`${group.done} units done`);
    group.finished ||= event.kind === "finished";
    this.flush();
  }

  private flush(): void {
    for (const [label, group] of this.groups) {
      if (!group.opened) core.startGroup(forLog(label));
      group.opened = true;
      for (const line of group.lines.splice(0)) core.info(forLog(line));
      if (!group.finished) return;
      core.endGroup();
      this.groups.delete(label);
    }
  }
}
