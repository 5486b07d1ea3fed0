import type { JsonSchema } from "./basic-types.js";
import type { Finding } from "./task.js";

/** The JSON Schema of `{ findings: Finding[] }`. With `edits`, a finding may have a `replacement`. */
export function findingSchema(options: {
  ruleIds: readonly string[];
  edits?: boolean;
  /** More fields of a finding, which are all optional. */
  fields?: Readonly<Record<string, JsonSchema>>;
}): JsonSchema<{ findings: Finding[] }> {
  const edit = {
    replacement: { type: "string", description: "The text that takes the quote's place." },
    fixable: { type: "boolean", description: "Optional. False to report it and leave the text." },
  };
  return {
    type: "object",
    properties: {
      findings: {
        type: "array",
        description: "One item for each problem. Empty if there is none.",
        items: {
          type: "object",
          properties: {
            ruleId: { type: "string", enum: [...options.ruleIds], description: "The rule that is broken." },
            quote: { type: "string", description: "The offending text, copied exactly." },
            detail: { type: "string", minLength: 1, description: "What is wrong, and what would be right." },
            ...(options.edits ? edit : { fixable: edit.fixable }),
            ...options.fields,
            discriminator: {
              type: "string",
              description: "Optional. A short, stable name that tells this finding from others of its rule.",
            },
            line: { type: "integer", description: "Optional. The line on which the problem starts." },
          },
          required: ["ruleId", "detail"],
        },
      },
    },
    required: ["findings"],
  };
}
