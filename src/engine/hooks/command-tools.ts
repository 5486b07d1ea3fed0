import type { ExecOptions, ExecResult, RunVerifyOptions, StandIns, VerifyResult } from "../../api/commands.js";
import type { Unit } from "../../api/task.js";
import { UserError } from "../../core/errors.js";
import { fromTop, isHidden, plainPath } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { CommandResult } from "../../instance/conversation.js";
import { instanceFor } from "../../instance/unit-overrides.js";
import type { HookView } from "../../workspace/hook-view.js";
import { describeFailure } from "../../workspace/hook-view.js";
import type { Services } from "../services.js";
import { runShellCommands } from "./shell-commands.js";

const DEFAULT_EXEC_TIMEOUT = 15 * 60_000;
/** Each holds a command's whole output, and the files of a run only move on. */
const MOST_RESULTS_KEPT = 64;

type Reusable = { command: string; files: Snapshot; result: Promise<CommandResult> };

/** The hooks' `exec` and `runVerify`, for one run of a task. */
export class CommandTools {
  private readonly reusable: Reusable[] = [];

  constructor(
    private readonly services: Services,
    private readonly readOnlyView: (files: Snapshot) => HookView,
  ) {}

  async exec(view: HookView, program: string, args: readonly string[], options: ExecOptions): Promise<ExecResult> {
    const { timeout = DEFAULT_EXEC_TIMEOUT, allowFailure = false, files, reuse } = options;
    const command = { program, args, timeout, signal: this.services.signal, outputsApart: allowFailure };
    let result: CommandResult;
    if (files || reuse) {
      const aside = this.viewAside(view, files);
      const run = (): Promise<CommandResult> => aside.run(command, false);
      result = await (reuse ? this.once(JSON.stringify([program, args, allowFailure]), aside.files, run) : run());
    } else {
      result = await view.run(command, true);
    }
    const failure = describeFailure([program, ...args].join(" "), result, timeout);
    if (failure && !allowFailure) throw Object.assign(new UserError(failure), result);
    const { exitCode: status, ...rest } = result;
    return { ...rest, status };
  }

  async runVerify(view: HookView, unit: Unit | undefined, options: RunVerifyOptions): Promise<VerifyResult> {
    const { verifyCommands, verifyTimeout } = instanceFor(this.services.instance, unit);
    const { commands = verifyCommands, timeout = verifyTimeout * 1000, files } = options;
    if (commands.length === 0) throw new UserError("runVerify needs a shell verify, or commands.");
    const name = unit?.path ?? unit?.key ?? "";
    const env = { UNIT: name, FILES: unit?.path ?? "" };
    const run = { commands, env, timeout, signal: this.services.signal };
    const { failure: _, missing: __, ...result } = await runShellCommands(this.viewAside(view, files), run);
    return result;
  }

  /** A view of the hook's files and the stand-ins, whose changes reach nobody. */
  private viewAside(view: HookView, standIns: StandIns = {}): HookView {
    view.ranCommand = true;
    const changes = Object.entries(standIns).map(([name, content]) => {
      const path = fromTop(this.services.instance.root, plainPath(name));
      const kind = view.files.kind(path) ?? "file";
      if (kind !== "file" || isHidden(path)) throw new UserError(`Nothing can stand in for ${name}.`);
      return { path, content };
    });
    return this.readOnlyView(changes.length > 0 ? view.files.with(changes) : view.files);
  }

  private once(command: string, files: Snapshot, run: () => Promise<CommandResult>): Promise<CommandResult> {
    const earlier = this.reusable.findLast(
      (each) => each.command === command && (each.files === files || each.files.differences(files).length === 0),
    );
    if (earlier) return earlier.result;
    const result = run();
    this.reusable.push({ command, files, result });
    if (this.reusable.length > MOST_RESULTS_KEPT) this.reusable.shift();
    return result;
  }
}
