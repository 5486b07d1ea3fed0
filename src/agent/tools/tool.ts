import type { ZodType } from "zod";
import type { AgentFiles, Skill } from "../../core/conversation.js";
import type { Redact } from "../../core/redact.js";
import type { ToolSpec } from "../../model/protocol.js";
import { shapeOf } from "../validation.js";

/** All that a tool can reach. A tool that cuts text redacts it first, so that no half of a secret is left. */
export type Reach = { files: AgentFiles; skills: readonly Skill[]; redact: Redact; signal: AbortSignal };

export type Tool = { spec: ToolSpec; run(input: unknown, reach: Reach): Promise<string> };

export function tool<Input>(definition: {
  name: string;
  description: string;
  parameters: ZodType<Input>;
  run(input: Input, reach: Reach): Promise<string> | string;
}): Tool {
  const { name, description, parameters, run } = definition;
  const { json, parse } = shapeOf(parameters);
  return {
    spec: { name, description, parameters: json },
    async run(input, reach) {
      const verdict = await parse(input);
      if (verdict.kind === "accepted") return run(verdict.output, reach);
      return `Error: the arguments do not fit ${name}.\n${verdict.problem}`;
    },
  };
}
