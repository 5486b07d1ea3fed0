import { type ZodType, z } from "zod";
import type { ToolSituation } from "../../api/agent-tools.js";
import { plainPath } from "../../core/paths.js";
import type { Redact } from "../../core/redact.js";
import type { Skill } from "../../instance/agent-setup.js";
import type { AgentFiles } from "../../instance/conversation.js";
import type { ToolSpec } from "../../model/conversation.js";
import { compileSchema, type ParseResult } from "../validate-schema.js";
import type { LongResults } from "./long-results.js";

/**
 * All that a tool may use in one call. A tool that cuts text must redact it first, so that no half of a secret is left.
 */
export type CallContext = ToolSituation & {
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
  ends?: boolean;
  parse(input: unknown): Promise<ParseResult<Input>>;
  run(input: Input, context: CallContext): Promise<string> | string;
};

/** The path is normalised before any hook sees it, so that "./a" or "b/../a" cannot slip past a test for "a". */
export const pathArgument = z.string().transform((path) => plainPath(path));

export function builtInTool<Input>(definition: {
  name: string;
  description: string;
  parameters: ZodType<Input>;
  readOnly: boolean;
  run(input: Input, context: CallContext): Promise<string> | string;
}): Tool<Input> {
  const { name, description, parameters, readOnly, run } = definition;
  const { json, parse } = compileSchema(parameters, `The schema of ${name}`);
  return { spec: { name, description, parameters: json }, readOnly, parse, run };
}
