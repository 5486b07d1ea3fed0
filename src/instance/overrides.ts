import type { Unit } from "../api/task.js";
import type { Instance } from "./instance.js";

/** The instance as it runs for one unit, which may have its own limits, checks and model. */
export function instanceFor(instance: Instance, unit: Unit | undefined): Instance {
  if (!unit?.overrides) return instance;
  const {
    maxFixFiles = instance.maxFixFiles,
    maxFixLines = instance.maxFixLines,
    verify = [],
    agent = {},
  } = unit.overrides;
  const { model, thinkingLevel = instance.agent.thinkingLevel } = agent;
  const { timeout = instance.agent.timeout, maxTurns = instance.agent.maxTurns } = agent;
  const usual = instance.agent.model;
  // Only the id changes, so the key goes to no other endpoint.
  const chosen = model === undefined ? usual : typeof usual === "object" ? { ...usual, id: model } : model;
  const price = model === undefined ? instance.agent.price : undefined;
  return {
    ...instance,
    maxFixFiles,
    maxFixLines,
    verifyCommands: [...instance.verifyCommands, ...verify],
    agent: { ...instance.agent, model: chosen, price, thinkingLevel, timeout, maxTurns },
  };
}
