import type { ZodType } from "zod";
import { z } from "zod";
import type { ToolSituation } from "../../api/agent-tools.js";
import { plainPath } from "../../core/paths.js";
import type { Redact } from "../../core/redact.js";
import type { Skill } from "../../instance/agent-setup.js";
import type { AgentFiles } from "../../instance/conversation.js";
import type { ToolSpec } from "../../model/protocol.js";
import { shapeOf, type Verdict } from "../validate-schema.js";
import type { LongResults } from "./long-results.js";

/** All that a tool can reach. A tool that cuts text redacts it first, so that no half of a secret is left. */
export type Reach = ToolSituation & {
  files: AgentFiles;
  skills: readonly Skill[];
  longResults: LongResults;
  redact: Redact;
  progress(message: string): void;
};

/** A call that went wrong in a way that the model can read and correct. A `FileError` counts as one too. */
export class CallError extends Error {}

export type Tool<Input = unknown> = {
  spec: ToolSpec;
  readOnly: boolean;
  parse(input: unknown): Promise<Verdict<Input>>;
  run(input: Input, reach: Reach): Promise<string> | string;
};

/** Made plain before any hook sees it, so that "./a" or "b/../a" cannot slip past a test for "a". */
export const pathArgument = z.string().transform((path) => plainPath(path));

export function tool<Input>(definition: {
  name: string;
  description: string;
  parameters: ZodType<Input>;
  readOnly: boolean;
  run(input: Input, reach: Reach): Promise<string> | string;
}): Tool<Input> {
  const { name, description, parameters, readOnly, run } = definition;
  const { json, parse } = shapeOf(parameters, `The schema of ${name}`);
  return { spec: { name, description, parameters: json }, readOnly, parse, run };
}
