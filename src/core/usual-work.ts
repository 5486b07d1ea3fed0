/** What a model usually does for one unit of a task. A dry run cannot measure this, so its estimate assumes it. */
export type UsualWork = {
  /** The requests of a judging, if the judge has tools. */
  judgeTurns: number;
  /** The requests of a conversation that makes a fix. */
  fixTurns: number;
  /** The requests of a second look, if the judge has tools. */
  lookTurns: number;
  /** By how many tokens a conversation grows with each turn: the model's calls, and their results. */
  tokensPerTurn: number;
  /** The share of units that have findings when they are first judged. */
  shareWithFindings: number;
  /** How many findings such a unit has. */
  findingsPerUnit: number;
};

/** For a task that we have never seen run. The default judge is told to answer at once where it can. */
export const DEFAULT_WORK: UsualWork = {
  judgeTurns: 1.2,
  fixTurns: 1.5,
  lookTurns: 1.2,
  tokensPerTurn: 500,
  shareWithFindings: 0.3,
  findingsPerUnit: 2,
};

/** How the ready-made tasks differ from that, by their ids. docs/cost.md says where these figures are from. */
export const WORK_OF_READY_MADE: Record<string, Partial<UsualWork>> = {
  proofread: { shareWithFindings: 0.4 },
  "docs-drift": { judgeTurns: 4.5, lookTurns: 2, tokensPerTurn: 1300, shareWithFindings: 0.2 },
  "test-gaps": { judgeTurns: 2.2, fixTurns: 2, lookTurns: 2, tokensPerTurn: 1400, shareWithFindings: 0.7 },
  simplify: { judgeTurns: 1.6, lookTurns: 2, tokensPerTurn: 300, findingsPerUnit: 1 },
  lint: { fixTurns: 1.1 },
  "work-list": { judgeTurns: 2, fixTurns: 3, shareWithFindings: 0.9, findingsPerUnit: 1 },
};
