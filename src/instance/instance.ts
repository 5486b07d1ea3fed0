import type {
  ConcludeInput,
  FixInput,
  JudgeInput,
  PrepareInput,
  ScopeInput,
  Unit,
  UnitInput,
  VerifyInput,
} from "../api/task.js";
import type { Presentation, StoredSettings } from "../core/stored-settings.js";
import type { AgentSetup } from "./agent-setup.js";
export type Options = Record<string, unknown>;

/** The hooks that a task defines itself. What they return is checked by the engine. */
export type Hooks = {
  prepare?: (input: PrepareInput) => unknown;
  sharedHash?: (input: PrepareInput) => unknown;
  filterFiles?: (input: PrepareInput) => unknown;
  scope?: (input: ScopeInput) => unknown;
  contentHash?: (input: UnitInput<Options, unknown, Unit>) => unknown;
  payload?: (input: UnitInput<Options, unknown, Unit>) => unknown;
  judge?: (input: JudgeInput<Options, unknown, Unit, unknown>) => unknown;
  fix?: (input: FixInput<Options, unknown, Unit>) => unknown;
  preflight?: (input: PrepareInput) => unknown;
  conclude?: (input: ConcludeInput<Options, unknown, Unit>) => unknown;
  progress?: (input: PrepareInput) => unknown;
  findVerify?: (input: PrepareInput) => unknown;
  verify?: (input: VerifyInput<Options, unknown, Unit>) => unknown;
};

export type DefaultHooks = Required<Pick<Hooks, "payload" | "judge" | "fix">>;

export type SandboxSettings = {
  network: boolean;
  read: string[];
  /** Variables for commands, with their values. A name given alone has the value that it has in our own environment. */
  env: Record<string, string>;
};

/** What names an instance's state and report branch. */
export type Address = {
  /** The key of the target's entry. */
  name: string;
  target: string;
  /** From the top of the repository; "" where they are the same. */
  root: string;
};

/** A task as one target's entry runs it, with every default filled in. No limit is `Infinity`. */
export type Instance = Address &
  Presentation & {
    taskId: string;
    /** Changes when the task's instructions, skills, rules, code or options do. The engine adds the `context` files. */
    version: string;
    include: string[];
    exclude: string[];
    writes: string[];
    context: string[];
    bookkeeping: string[];
    maxUnits: number;
    maxFailures: number;
    maxPending: number;
    recheckAfter: number;
    maxAge: number;
    concurrency: number;
    maxFixFiles: number;
    maxFixLines: number;
    maxFixShrink: number;
    addOnly: boolean;
    /** A shell `verify`; empty where there is none, or where it is a hook. */
    verifyCommands: string[];
    verifyTimeout: number;
    hookTimeout: number;
    repairs: number;
    options: Options;
    sandbox: SandboxSettings;
    agent: AgentSetup;
    hooks: Hooks;
    /** The config directory from the top of the repository, which no fix may change. Missing if it lies outside. */
    configDirectory?: string;
  };

export function storedSettings({
  title,
  target,
  rules,
  pullRequest,
  commit,
  hooks,
  verifyCommands,
}: Instance): StoredSettings {
  const [fileUnits, verified] = [
    !hooks.scope && !hooks.contentHash,
    Boolean(hooks.verify ?? hooks.findVerify) || verifyCommands.length > 0,
  ];
  return { title, target, rules, pullRequest, commit, fileUnits, verified };
}
