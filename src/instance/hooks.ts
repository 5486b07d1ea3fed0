import type { DefaultFixInput, DefaultJudgeInput, DefaultJudgeResult } from "../api/default-hook-input.js";
import type { ProveFindingInput, ProveFixInput } from "../api/proof.js";
import type {
  ConcludeInput,
  Finding,
  FixInput,
  GuardInput,
  JudgeInput,
  PrepareInput,
  ScopeInput,
  Unit,
  UnitInput,
  VerifyInput,
} from "../api/task.js";

export type TaskOptions = Record<string, unknown>;

/** The hooks that a task defines itself. What they return is checked by the engine. */
export type Hooks = {
  prepare?: (input: PrepareInput) => unknown;
  sharedHash?: (input: PrepareInput) => unknown;
  filterFiles?: (input: PrepareInput) => unknown;
  scope?: (input: ScopeInput) => unknown;
  contentHash?: (input: UnitInput<TaskOptions, unknown, Unit>) => unknown;
  payload?: (input: UnitInput<TaskOptions, unknown, Unit>) => unknown;
  judge?: (input: JudgeInput<TaskOptions, unknown, Unit, unknown>) => unknown;
  fix?: (input: FixInput<TaskOptions, unknown, Unit>) => unknown;
  guard?: (input: GuardInput<TaskOptions, unknown, Unit>) => unknown;
  proveFinding?: (input: ProveFindingInput<TaskOptions, unknown, Unit, Finding>) => unknown;
  proveFix?: (input: ProveFixInput<TaskOptions, unknown, Unit, Finding>) => unknown;
  preflight?: (input: PrepareInput) => unknown;
  conclude?: (input: ConcludeInput<TaskOptions, unknown, Unit>) => unknown;
  progress?: (input: PrepareInput) => unknown;
  findVerify?: (input: PrepareInput) => unknown;
  findChecks?: (input: PrepareInput) => unknown;
  findCheckouts?: (input: PrepareInput) => unknown;
  verify?: (input: VerifyInput<TaskOptions, unknown, Unit>) => unknown;
};

export type DefaultHooks = Required<Pick<Hooks, "payload">> & {
  judge(input: DefaultJudgeInput): Promise<DefaultJudgeResult>;
  fix(input: DefaultFixInput): unknown;
};
