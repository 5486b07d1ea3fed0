import type { Unit } from "../../api/task.js";
import { messageOf } from "../../core/errors.js";
import type { Snapshot } from "../../core/snapshot.js";
import { instanceFor } from "../../instance/unit-overrides.js";
import type { HookRunner } from "../hooks/hook-runner.js";
import { runVerifyCommands } from "./verify.js";

const SANDBOX_HINT =
  "If it passes in your shell: commands get no network, git or home directory. See the task's sandbox setting.";

/** Why no fix could pass. `failsRun` is false where the fault lies in the files, so that a later commit may mend it. */
export type Obstacle = { why: string; detail: string; failsRun: boolean };

/**
 * A missing sandbox, or a `verify` that fails on the files as they are, would refuse every fix. So both are tried once,
 * before the first fix is paid for.
 */
export class Readiness {
  private checked?: Promise<Obstacle | undefined>;

  constructor(
    private readonly hooks: HookRunner,
    private readonly startFiles: Snapshot,
  ) {}

  /** The first unit to ask is the one that `verify` is tried with. */
  findObstacle(unit: Unit): Promise<Obstacle | undefined> {
    this.checked ??= this.check(unit);
    return this.checked;
  }

  /** For the run's summary. If the check itself threw, the units that waited for it have reported that. */
  async obstacleIfChecked(): Promise<Obstacle | undefined> {
    return this.checked?.catch(() => undefined);
  }

  private async check(unit: Unit): Promise<Obstacle | undefined> {
    const { instance, workspace } = this.hooks.services;
    const runsCommands =
      instanceFor(instance, unit).verifyCommands.length > 0 || instance.agent.fixTools.includes("bash");
    if (!runsCommands) return undefined;
    try {
      await workspace.probe();
    } catch (error) {
      return { why: "commands cannot run", detail: messageOf(error), failsRun: true };
    }
    const names = unit.path === undefined ? [] : [unit.path];
    const failure = (await runVerifyCommands(this.hooks, instance.verifyCommands, unit, this.startFiles, names))
      ?.failure;
    if (!failure) return undefined;
    const detail = workspace.sandboxed ? `${failure}\n${SANDBOX_HINT}` : failure;
    return { why: "verify fails on the untouched files", detail, failsRun: false };
  }
}
