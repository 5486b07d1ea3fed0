import type { Unit, UnitOverrides } from "../api/task.js";
import type { AgentSetup } from "./agent-setup.js";
import type { Instance } from "./instance.js";

/** The instance as it runs for one unit, which may have its own limits, checks and model. */
export function instanceFor(instance: Instance, unit: Unit | undefined): Instance {
  const overrides = unit?.overrides;
  if (!overrides) return instance;
  const { maxFixFiles = instance.maxFixFiles, maxFixLines = instance.maxFixLines, verify = [] } = overrides;
  return {
    ...instance,
    maxFixFiles,
    maxFixLines,
    verifyCommands: [...instance.verifyCommands, ...verify],
    agent: agentFor(instance.agent, overrides.agent),
  };
}

function agentFor(usual: AgentSetup, overrides: UnitOverrides["agent"] = {}): AgentSetup {
  const { model, thinkingLevel = usual.thinkingLevel, timeout = usual.timeout, maxTurns = usual.maxTurns } = overrides;
  const agent = { ...usual, thinkingLevel, timeout, maxTurns };
  if (model === undefined) return agent;
  // Only the model's id changes, so the key goes to no other endpoint. The task's price was that of its usual model.
  return { ...agent, model: typeof usual.model === "object" ? { ...usual.model, id: model } : model, price: undefined };
}
