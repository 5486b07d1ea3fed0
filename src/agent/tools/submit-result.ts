import type { AgentRequest } from "../../api/agent.js";
import type { ToolSpec } from "../../model/protocol.js";
import { untilAborted } from "../time-limit.js";
import { describesObject, shapeOf, type Verdict } from "../validate-schema.js";

export const SUBMIT = "submit_result";

export type Submission<Output> = { spec: ToolSpec; assess(input: unknown): Promise<Verdict<Output>> };

/** The tool that ends a conversation with its output. Undefined where the request has no schema. */
export function submission<Output>(
  { outputSchema, check }: AgentRequest<Output>,
  signal: AbortSignal,
): Submission<Output> | undefined {
  if (!outputSchema) return undefined;
  const { json, parse } = shapeOf(outputSchema, "The task's outputSchema");
  // A tool's arguments are always an object, so any other output travels in a field.
  const direct = describesObject(json);
  const parameters = direct ? { type: "object", properties: {}, ...json } : wrapped(json);

  async function assess(input: unknown): Promise<Verdict<Output>> {
    if (input === undefined) return { kind: "refused", problem: "The arguments are not valid JSON." };
    const isObject = typeof input === "object" && input !== null && !Array.isArray(input);
    if (direct && !isObject) return { kind: "refused", problem: "The arguments must be a JSON object." };
    const verdict = await parse(!direct && isObject && "result" in input ? input.result : input);
    const problem = verdict.kind === "accepted" && (await check?.(verdict.output));
    return problem ? { kind: "refused", problem: String(problem) } : verdict;
  }

  return {
    spec: { name: SUBMIT, description: "Gives your final result and ends the conversation.", parameters },
    assess: (input) => untilAborted(assess(input), signal),
  };
}

function wrapped(schema: Record<string, unknown>): Record<string, unknown> {
  // Definitions stay at the top, where providers look for them. Any other pointer follows the schema down.
  const { $defs, definitions, ...result }: Record<string, unknown> = JSON.parse(JSON.stringify(schema), (key, value) =>
    key === "$ref" && typeof value === "string"
      ? value.replace(/^#(?=$|\/(?!\$defs\/|definitions\/))/, "#/properties/result")
      : value,
  );
  return { type: "object", properties: { result }, required: ["result"], $defs, definitions };
}
