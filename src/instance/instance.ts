import type { JsonSchema } from "../api/basic-types.js";
import type { Presentation, StoredSettings } from "../core/stored-settings.js";
import type { UsualWork } from "../core/usual-work.js";
import type { AgentSetup } from "./agent-setup.js";
import type { Hooks, TaskOptions } from "./hooks.js";
import type { Traits } from "./traits.js";
export type SandboxSettings = {
  network: boolean;
  read: string[];
  /** Variables for commands, with their values. A name given alone has the value that it has in our own environment. */
  env: Record<string, string>;
};

/** The names that give an instance its state directory and its report branch. */
export type Address = {
  /** The key of the target's entry. */
  name: string;
  target: string;
  /** From the top of the repository; "" where they are the same. */
  root: string;
};

/** A task as one entry of a target runs it, with every default filled in. A limit that is switched off is `Infinity`. */
export type Instance = Address &
  Presentation & {
    taskId: string;
    /** Changes when the task's instructions, skills, rules, code or options do. The engine adds the `context` files. */
    version: string;
    include: string[];
    exclude: string[];
    writes: string[];
    context: string[];
    conventions: string[];
    bookkeeping: string[];
    maxUnits: number;
    maxFailures: number;
    maxPending: number;
    judges: "whole" | "changes";
    confirm: boolean;
    findingFields: Record<string, JsonSchema>;
    /** The task's code has the word `previous`, so its hooks are given that snapshot. */
    namesPrevious: boolean;
    /** For the estimate of a dry run: how a ready-made task differs from the default. */
    usualWork?: Partial<UsualWork>;
    /** For the same: a guess about a task in code. */
    ownHooksAskModel?: { judge: boolean; fix: boolean; isInDoubt: boolean };
    /** This is no guess: only a ready-made task can say so. */
    asksNoModel?: boolean;
    recheckAfter: number;
    maxAge: number;
    concurrency: number;
    maxFixFiles: number;
    maxFixLines: number;
    maxFixShrink: number;
    addOnly: boolean;
    /** A shell `verify`; empty where there is none, or where it is a hook. */
    verifyCommands: string[];
    /** Undefined where `format` is not set, so that the formatters which `findChecks` finds are used. */
    formatCommands?: string[];
    verifyTimeout: number;
    hookTimeout: number;
    repairs: number;
    options: TaskOptions;
    sandbox: SandboxSettings;
    agent: AgentSetup;
    hooks: Hooks;
    traits: Traits;
    /** The config directory from the top of the repository, which no fix may change. Missing if it lies outside. */
    configDirectory?: string;
  };

export function storedSettings({ title, target, rules, pullRequest, commit, traits }: Instance): StoredSettings {
  const fileUnits = traits.hashing === "blob";
  const verified = traits.verifiesWith !== "nothing";
  return { title, target, rules, pullRequest, commit, fileUnits, verified };
}
