import type { JsonSchema } from "./basic-types.js";
import type { Finding } from "./task.js";
/** The JSON Schema of `{ findings: Finding[] }`. */
export declare function findingSchema({ ruleIds }: {
ruleIds: readonly string[];
}): JsonSchema<{
findings: Finding[];
}>;
