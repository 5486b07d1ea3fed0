import type { JsonSchema } from "./basic-types.js";
import type { Finding } from "./task.js";
/** The JSON Schema of `{ findings: Finding[] }`. With `edits`, a finding may have a `replacement`. */
export declare function findingSchema(options: {
ruleIds: readonly string[];
edits?: boolean;
/** More fields of a finding, which are all optional. */
fields?: Readonly<Record<string, JsonSchema>>;
}): JsonSchema<{
findings: Finding[];
}>;
