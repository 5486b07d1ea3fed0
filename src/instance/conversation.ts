import type { AgentRequest } from "../api/agent.js";
import type { Phase } from "../api/basic-types.js";
import type { LineRange } from "../core/line-range.js";
import type { Meter } from "../core/usage.js";

/**
 * The snapshot under the target's root, as the agent may reach it. Paths are from that root. A path that is outside it,
 * hidden, ignored, missing or not a regular text file gives a `FileError`, whose message is meant for the model.
 */
export type AgentFiles = {
  /** Every regular file, sorted. */
  paths(): readonly string[];
  /** Reads a file, which makes all of it evidence. */
  read(path: string): Promise<string>;
  /** Reads a file without making it evidence. What the model is shown of it must go to `noteSeen`. */
  peek(path: string): Promise<string>;
  /** Makes these lines of a file evidence. */
  noteSeen(path: string, lines: LineRange): void;
  size(path: string): Promise<number>;
  /** Whether a file or directory is there. The answer becomes evidence. */
  exists(path: string): boolean;
  /** Makes it evidence that exactly today's files match this glob. */
  watch(glob: string): void;
  write(path: string, text: string): Promise<void>;
  remove(path: string): Promise<void>;
  /** Runs a shell command on the workbench. What it changes counts towards the fix. `timeout` is in ms. */
  bash(command: string, options: { timeout: number; signal: AbortSignal }): Promise<CommandResult>;
};

/** `output` holds both streams. `exitCode` is null if the command was killed. */
export type CommandResult = {
  output: string;
  exitCode: number | null;
  timedOut: boolean;
  stdout?: string;
  stderr?: string;
};

export type ConversationContext = {
  phase: Phase;
  files: AgentFiles;
  meter: Meter;
  signal: AbortSignal;
  /** What the conversation is for. `prepare` and `scope` have no unit. */
  about: { task: string; target: string; unit?: string };
  /** Tells the progress display, in a few words, what the conversation is doing. */
  report(doing: string): void;
};

/** One `agent.run`. The engine is handed this, and knows nothing else of models. */
export type Converse = <Output>(
  request: AgentRequest<Output>,
  context: ConversationContext,
) => Promise<{ output: Output; text: string }>;
