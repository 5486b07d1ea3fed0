import { type AgentEvent, defineTarget, defineTask, defineTool, z } from "ai-tasks-action";
import { typeOf } from "./same.js";

const lookUp = defineTool({
  name: "look_up",
  description: "Finds a term.",
  parameters: z.object({ term: z.string(), limit: z.number().default(5) }),
  readOnly: true,
  async execute(input, { repo, progress }) {
    typeOf(input).is<{ term: string; limit: number }>(true);
    progress("Reading.");
    // @ts-expect-error: a read-only tool cannot write
    await repo.write("a", "b");
    return repo.read("terms.md");
  },
});

const drop = defineTool({
  name: "drop",
  description: "Removes a file.",
  parameters: z.object({ file: z.string() }),
  readOnly: false,
  execute: ({ file }, { repo }) => repo.remove(file),
});

const plain = defineTool({
  name: "plain",
  description: "Has a JSON Schema.",
  parameters: { type: "object" },
  readOnly: true,
  execute: (input) => typeOf(input).is<Record<string, unknown>>(true),
});

export const withTools = defineTask({
  id: "terms",
  defaultOptions: { strict: true },
  agent: {
    tools: [lookUp, drop, plain],
    toolExecution: "sequential",
    mcp: { docs: { url: "https://example.invalid/mcp", tools: ["search"] } },
    beforeToolExecution({ call }) {
      if (call.name === "look_up") typeOf(call.input).is<{ term: string; limit: number }>(true);
      if (call.name === "docs__search") typeOf(call.input).is<Record<string, unknown>>(true);
      if (call.name === "edit") typeOf(call.input.oldText).is<string>(true);
      // @ts-expect-error: the task has no such tool
      if (call.name === "lookup") return;
      if (call.name === "drop" && call.input.file === "README.md") return { block: "It stays." };
    },
    async afterToolExecution({ result, isError }) {
      typeOf(isError).is<boolean>(true);
      return { result: result.trim() };
    },
  },
  async judge({ agent, options }) {
    typeOf(options).is<{ strict: boolean }>(true);
    await agent.run({
      prompt: "Go.",
      tools: [lookUp, drop],
      onEvent(event) {
        typeOf(event).is<AgentEvent>(true);
        if (event.kind === "toolEnd") typeOf(event.result).is<string>(true);
      },
    });
    return [];
  },
});

defineTask({
  id: "watching",
  agent: {
    engine: "claude-code",
    beforeToolExecution({ call }) {
      if (call.name === "bash") typeOf(call.input.command).is<string>(true);
    },
  },
});

defineTarget({ tasks: { terms: { agent: { tools: [lookUp] } } } });

// @ts-expect-error: a tool has to say whether it only reads
defineTool({ name: "a", description: "A.", execute: () => "" });
// @ts-expect-error: a call is blocked with a reason
defineTask({ id: "a", agent: { beforeToolExecution: () => ({ block: true }) } });
// @ts-expect-error: a server needs its list of allowed tools
defineTask({ id: "a", agent: { mcp: { docs: { command: "docs" } } } });
// @ts-expect-error: built-in tools are named in judgeTools and fixTools
defineTask({ id: "a", agent: { tools: ["read"] } });
