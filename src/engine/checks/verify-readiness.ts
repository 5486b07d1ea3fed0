import type { Unit } from "../../api/task.js";
import { messageOf, UserError } from "../../core/errors.js";
import { fromTop } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import { instanceFor } from "../../instance/unit-overrides.js";
import type { HookRunner } from "../hooks/hook-runner.js";
import type { ShellResult } from "../hooks/shell-commands.js";
import type { ProjectChecks } from "./project-checks.js";
import { findUsableChecks } from "./project-checks.js";
import type { Subject } from "./run-on-files.js";
import { runOnFiles } from "./run-on-files.js";

const SANDBOX_HINT =
  "If it passes in your shell: commands get no network, git or home directory. See the task's sandbox setting.";

/** A missing program shows at once, and a run that may find nothing to fix should not wait for a whole test suite. */
const FIRST_TRY_SECONDS = 10;

/** Why no fix could pass. `failsRun` is false where the fault lies in the files, so that a later commit may mend it. */
export type Obstacle = { why: string; detail: string; failsRun: boolean };

type Failed = ShellResult & { setting: "format" | "verify" };

/**
 * A missing sandbox, or a `format` or `verify` that fails on the files as they are, would refuse every fix. So they are
 * tried once, before the first fix is paid for. The project's own checks are then found and tried too.
 */
export class Readiness {
  private checked?: Promise<Obstacle | undefined>;
  private passedFirstTry = false;
  private found: ProjectChecks = { format: [], checks: [], notes: [] };

  constructor(
    private readonly hooks: HookRunner,
    private readonly startFiles: Snapshot,
  ) {}

  /** Complete once `findObstacle` has found none. */
  get projectChecks(): ProjectChecks {
    return this.found;
  }

  /** Throws if a command needs a program that is not installed. No commit will mend that, so no judging is paid for. */
  async requirePrograms(unit: Unit): Promise<void> {
    const { writes, verifyCommands, formatCommands = [], verifyTimeout } = this.hooks.services.instance;
    if (writes.length === 0 || verifyCommands.length + formatCommands.length === 0) return;
    // Without a sandbox the findings are still reported, and `findObstacle` says why none is fixed.
    if (await this.whyCommandsCannotRun()) return;
    const failed = await this.tryCommands(unit, Math.min(FIRST_TRY_SECONDS, verifyTimeout));
    this.passedFirstTry = !failed;
    if (!failed?.missing) return;
    const { why, detail } = this.obstacleOf(failed);
    throw new UserError(`Nothing was judged, because ${why}: ${detail}`);
  }

  /** The first unit to ask is the one that the commands are tried with. */
  findObstacle(unit: Unit): Promise<Obstacle | undefined> {
    this.checked ??= this.check(unit);
    return this.checked;
  }

  /** For the run's summary. If the check itself threw, the units that waited for it have reported that. */
  async obstacleIfChecked(): Promise<Obstacle | undefined> {
    return this.checked?.catch(() => undefined);
  }

  private async check(unit: Unit): Promise<Obstacle | undefined> {
    const { verifyCommands, formatCommands = [], agent, traits } = instanceFor(this.hooks.services.instance, unit);
    const hasCommands = verifyCommands.length + formatCommands.length > 0;
    if (!hasCommands && !traits.findsChecks && !agent.fixTools.includes("bash")) return undefined;
    const detail = await this.whyCommandsCannotRun();
    if (detail) return { why: "commands cannot run", detail, failsRun: true };
    const failed = this.passedFirstTry ? undefined : await this.tryCommands(unit);
    if (failed) return this.obstacleOf(failed);
    this.found = await findUsableChecks(this.subjectFor(unit), this.startFiles);
    return undefined;
  }

  private whyCommandsCannotRun(): Promise<string | undefined> {
    return this.hooks.services.workspace.probe().then(() => undefined, messageOf);
  }

  private async tryCommands(unit: Unit, timeout?: number): Promise<Failed | undefined> {
    const { formatCommands = [], verifyCommands } = this.hooks.services.instance;
    const commandsOf = { format: formatCommands, verify: verifyCommands };
    for (const setting of ["format", "verify"] as const) {
      if (commandsOf[setting].length === 0) continue;
      const result = await runOnFiles(this.subjectFor(unit), commandsOf[setting], this.startFiles, timeout);
      if (!result.passed) return { ...result, setting };
    }
    return undefined;
  }

  private subjectFor(unit: Unit): Subject {
    const { hooks } = this;
    return { hooks, unit, paths: unit.path === undefined ? [] : [fromTop(hooks.services.instance.root, unit.path)] };
  }

  private obstacleOf({ setting, failure = "", missing }: Failed): Obstacle {
    const { sandboxed } = this.hooks.services.workspace;
    if (!missing) {
      const detail = sandboxed ? `${failure}\n${SANDBOX_HINT}` : failure;
      return { why: `${setting} fails on the untouched files`, detail, failsRun: false };
    }
    const ifHidden = sandboxed ? " If it is installed where the sandbox hides it, add its folder to sandbox.read." : "";
    const detail = `${failure}\nInstall ${missing} before the run, or set another ${setting}.${ifHidden}`;
    return { why: `${setting} needs ${missing}, which was not found`, detail, failsRun: true };
  }
}
