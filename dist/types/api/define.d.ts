import type { AgentSettings } from "./agent.js";
import type { CustomTool } from "./agent-tools.js";
import type { FilePayload, FileUnit, Finding, Unit } from "./task.js";
import type { Target, Task } from "./task-definition.js";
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
export {};
