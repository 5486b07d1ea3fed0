import type { AgentRequest, AgentSettings, FixTool, JudgeTool, Phase } from "../api/agent.js";

export type Skill = {
  name: string;
  description: string;
  /** The text of each file in the skill's folder, by its path from there. `SKILL.md` is one of them. */
  files: Readonly<Record<string, string>>;
};

/** `readOnly` is missing where the server's own marks decide. */
export type McpSetup = { name: string; tools: string[]; readOnly?: string[] } & (
  | { command: string; args: string[]; env: Record<string, string> }
  | { url: string; headers: Record<string, string> }
);

export type AgentSetup = Omit<AgentSettings, "instructionsPath" | "skills" | "mcp"> & {
  mcp?: McpSetup[];
  /** From `instructions`, `instructionsPath` or a Markdown task's body; "" if there are none. */
  instructions: string;
  skills: Skill[];
  judgeTools: JudgeTool[];
  fixTools: FixTool[];
  timeout: number;
  maxTurns: number;
};

/** `cost` is in dollars, and null once any request had no known price. */
export type Usage = { requests: number; tokens: number; cost: number | null };

/** Counts what a task spends. */
export type Meter = {
  /** Awaited before each request. Throws `Stopped` at a budget. */
  admit(): Promise<void>;
  /** Called once for each request sent, whether or not it succeeded. */
  record(usage: Usage): void;
};

/**
 * The snapshot under the target's root, as the agent may reach it. Paths are from that root. A path that is outside it,
 * hidden, ignored, missing or not a regular text file gives a `FileError`, whose message is meant for the model.
 */
export type AgentFiles = {
  /** Every regular file, sorted. */
  paths(): readonly string[];
  /** Reads a file, which makes it evidence. */
  read(path: string): Promise<string>;
  /** Reads a file for a search. It becomes evidence only once `read` is called on it too. */
  peek(path: string): Promise<string>;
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
export type CommandResult = { output: string; exitCode: number | null; timedOut: boolean };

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

/** The run's model, from flags, inputs or variables. */
export type ModelChoice = {
  model?: string;
  provider?: string;
  baseUrl?: string;
  api?: "chat" | "responses";
  apiKey?: string;
};
