import type { AgentRequest } from "../../api/agent.js";
import { isRecord } from "../../core/is-record.js";
import { untilAborted } from "../../core/until-aborted.js";
import type { ToolSpec } from "../../model/conversation.js";
import { asRecord } from "../../model/loose-json.js";
import { compileSchema, describesObject, type ParseResult } from "../validate-schema.js";
import { resultInText, unwrapped } from "./unwrap-result.js";

export const SUBMIT = "submit_result";

export type SubmitTool<Output> = {
  spec: ToolSpec;
  parse(input: unknown): Promise<ParseResult<Output>>;
  /** For a reply that calls no tool. Undefined if its text holds nothing that is meant as the result. */
  parseText(text: string): Promise<ParseResult<Output>> | undefined;
};

/** The tool that ends a conversation with its output. Undefined where the request has no schema. */
export function submitToolFor<Output>(
  { outputSchema, check }: AgentRequest<Output>,
  signal: AbortSignal,
): SubmitTool<Output> | undefined {
  if (!outputSchema) return undefined;
  const { json, parse } = compileSchema(outputSchema, "The task's outputSchema");
  // A tool's arguments are always an object, so any other output travels in a field.
  const outputIsObject = describesObject(json);
  const parameters = outputIsObject ? { type: "object", properties: {}, ...json } : wrapInResultField(json);

  async function parseArguments(input: unknown): Promise<ParseResult<Output>> {
    if (input === undefined) return { kind: "refused", problem: "The arguments are not valid JSON." };
    if (outputIsObject && !isRecord(input)) return { kind: "refused", problem: "The arguments must be a JSON object." };
    const isWrapped = !outputIsObject && isRecord(input) && "result" in input;
    return parse(isWrapped ? input.result : input);
  }

  async function parseAndCheck(input: unknown): Promise<ParseResult<Output>> {
    const asSent = await parseArguments(input);
    const meant =
      asSent.kind === "refused" && input !== undefined && (await parseArguments(unwrapped(input, parameters)));
    const parsed = meant && meant.kind === "accepted" ? meant : asSent;
    if (parsed.kind === "refused") return parsed;
    const problem = await check?.(parsed.output);
    return problem ? { kind: "refused", problem: String(problem) } : parsed;
  }

  return {
    spec: { name: SUBMIT, description: "Gives your final result and ends the conversation.", parameters },
    parse: (input) => untilAborted(parseAndCheck(input), signal),
    parseText(text) {
      const input = unwrapped(resultInText(text), parameters);
      // A schema that requires nothing would take any object at all.
      const isResult = Object.keys(asRecord(input)).some((name) =>
        Object.hasOwn(asRecord(parameters.properties), name),
      );
      return isResult ? untilAborted(parseAndCheck(input), signal) : undefined;
    },
  };
}

function wrapInResultField(schema: Record<string, unknown>): Record<string, unknown> {
  // Definitions stay at the top, where providers look for them. Every other `$ref` has to point into the new field.
  const { $defs, definitions, ...result }: Record<string, unknown> = JSON.parse(JSON.stringify(schema), (key, value) =>
    key === "$ref" && typeof value === "string"
      ? value.replace(/^#(?=$|\/(?!\$defs\/|definitions\/))/, "#/properties/result")
      : value,
  );
  return { type: "object", properties: { result }, required: ["result"], $defs, definitions };
}
