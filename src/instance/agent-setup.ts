import type { AgentSettings, FixTool, JudgeTool } from "../api/agent.js";
import type { Protocol } from "../core/protocols.js";
import type { Tier } from "../core/tiers.js";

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

/** The run's model, from flags, inputs or variables. */
export type ModelChoice = {
  model?: string;
  provider?: string;
  baseUrl?: string;
  api?: Protocol;
  tier?: Tier;
  apiKey?: string;
};
