import type { AgentRequest } from "../../api/agent.js";
import type { Phase } from "../../api/basic-types.js";
import type { AgentSetup } from "../../instance/agent-setup.js";

/** A conversation's first request, in tokens. The prefix is the part that all of a task's units share. */
export type OpeningSize = { prefix: number; prompt: number; hasTools: boolean };

export type MeasureOpening = <Output>(setup: AgentSetup, request: AgentRequest<Output>, phase: Phase) => OpeningSize;

/** `chance` is how likely it is to be held at all. `turns` is a mean, and need not be whole. */
export type ExpectedConversation = { opening: OpeningSize; turns: number; tokensPerTurn: number; chance: number };

/** What one due unit is expected to need. */
export type UnitWork = {
  setup: AgentSetup;
  judging: ExpectedConversation[];
  /** The fix and the second look. They are held only for findings that have a place in the pull request. */
  fixing: ExpectedConversation[];
  /** How many places its findings are expected to take. */
  findings: number;
};

/** All that is due for one task, and the limits within which each run takes a part of it. */
export type Workload = {
  /** In the order in which they are taken. `fitsNow` is false if the pull request is too full for the unit today. */
  units: { work: UnitWork; fitsNow: boolean }[];
  /** Why a run would skip a unit, by its key. */
  skipped: Map<string, string>;
  /** The task's own judge was taken to need no model, and its code leaves doubt of that. */
  mayAskModel: boolean;
  maxUnits: number;
  concurrency: number;
  /** The places in the pull request: those that are free today, and those of a new one. Infinite where there is none. */
  places: { now: number; whenEmpty: number };
};
