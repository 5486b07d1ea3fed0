import type { AgentSettings } from "./api/agent.js";
import type { CustomTool } from "./api/agent-tools.js";
import type { FilePayload, FileUnit, Finding, Unit } from "./api/task.js";
import type { Target, Task } from "./api/task-definition.js";
export { z } from "./zod/index.js";
export type * from "./api/agent.js";
export type * from "./api/agent-events.js";
export type * from "./api/agent-tools.js";
export type { JsonSchema, Phase } from "./api/basic-types.js";
export * from "./api/case.js";
export type * from "./api/commands.js";
export type * from "./api/default-hook-input.js";
export { findingSchema } from "./api/finding-schema.js";
export type * from "./api/history.js";
export type * from "./api/linter.js";
export type * from "./api/proof.js";
export type * from "./api/task.js";
export type * from "./api/task-definition.js";
export { NotTextError, SkipUnit } from "./core/errors.js";
export { findQuote, locateQuote, textOf } from "./core/find-quote.js";
export type { LineRange } from "./core/line-range.js";
export type { FileKind } from "./core/snapshot.js";
type AnyTool = {
name: string;
description: string;
readOnly: boolean;
execute(input: never, context: never): unknown;
};
/** Returns its argument, and types every hook's input from the hooks and options written above it. */
export declare function defineTask<Options = Record<string, unknown>, Shared = undefined, U extends Unit = FileUnit, Payload = FilePayload, F extends Finding = Finding, Tool extends AnyTool = never>(task: Omit<Task<Options, Shared, U, Payload, F>, "agent"> & {
agent?: AgentSettings<Tool>;
}): Task<Options, Shared, U, Payload, F>;
/** Returns its argument. */
export declare function defineTarget(target: Target): Target;
/** Returns its argument, and types the input of `execute` from `parameters`. */
export declare function defineTool<const Name extends string, const ReadOnly extends boolean, Input = Record<string, unknown>>(tool: CustomTool<Name, Input, ReadOnly>): CustomTool<Name, Input, ReadOnly>;
