import * as core from "@actions/core";
import type { ProgressEvent } from "../core/run-result.js";
import { forLog } from "../report/escape.js";
import { labelOf, logLineFor } from "../report/result-figures.js";

type Group = { waitingLines: string[]; opened: boolean; finished: boolean; unitsDone: number };

/**
 * A log group for each task. Groups cannot interleave, so the first task to start writes as it goes, and the others'
 * lines wait until it has finished.
 */
export class GroupedLog {
  private readonly groups = new Map<string, Group>();

  show(event: ProgressEvent): void {
    const label = labelOf(event);
    if (event.kind === "started") {
      this.groups.set(label, { waitingLines: [], opened: false, finished: false, unitsDone: 0 });
    }
    const group = this.groups.get(label);
    if (!group) return;
    const line = logLineFor(event);
    if (line !== undefined) group.waitingLines.push(line);
    if (event.kind === "unit") {
      group.unitsDone++;
      const unitsBetweenLines = group.unitsDone > 200 ? 1000 : 25;
      if (group.unitsDone % unitsBetweenLines === 0) group.waitingLines.push(`${group.unitsDone} units done`);
    }
    group.finished ||= event.kind === "finished";
    this.flush();
  }

  private flush(): void {
    for (const [label, group] of this.groups) {
      if (!group.opened) core.startGroup(forLog(label));
      group.opened = true;
      for (const line of group.waitingLines.splice(0)) core.info(forLog(line));
      if (!group.finished) return;
      core.endGroup();
      this.groups.delete(label);
    }
  }
}
