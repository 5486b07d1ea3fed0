import type { History } from "../../../index.js";
import { cached, lazy } from "../cached.js";
import { groupBy } from "../group-by.js";
import type { RepositoryFacts } from "../repository-facts.js";
import type { SiteIndex } from "../sites/site-index.js";
import type { Move } from "./follow-file.js";
import { type Dead, findLastTarget } from "./last-target.js";
import { FetchFailed, OldPages } from "./old-pages.js";
import { PastReading } from "./past-reading.js";
import { Timeline } from "./timeline.js";
import { type Place, type Trace, traceTarget } from "./trace.js";

/** How many commits are searched, in turn. Most links broke, or were written, a short while ago. */
const DEPTHS = [50, 500, 5000];
const SHORT_ID = 10;

/** What history shows of a dead link: nothing at all if it never worked. */
export type Story = {
  place?: Place;
  /** The place is only named in the finding, for a person to weigh. */
  isPutAway?: boolean;
  /** For the finding. They name the commits. */
  lastWorked?: string;
  whatHappened?: string;
  refutesGuess?: boolean;
  /** It rests on work that is not committed, and so may be different tomorrow. */
  mayChange?: boolean;
};

const HAPPENED: Record<Move["kind"], string> = {
  renamed: "Its target was renamed",
  reworded: "The heading was reworded",
  sectionMoved: "The section moved to another page",
  linkMoved: "The link moved here",
  newAddress: "Its target got a new address",
};

/** Asks the repository's history about dead links, for one run. */
export class Tracer {
  private readonly oldPages: OldPages;

  constructor(
    private readonly history: History,
    private readonly project: RepositoryFacts,
  ) {
    this.oldPages = new OldPages(history, project);
  }

  /** Undefined if the history that it takes cannot be fetched. `site` is the one on which the link is read. */
  async storyOf(dead: Dead, site: SiteIndex | undefined, guess: Place | undefined): Promise<Story | undefined> {
    try {
      for (const depth of DEPTHS) {
        const { timeline, fetchFailed, isWhole } = await this.timelineOf(depth);
        const reading = new PastReading(timeline, site);
        const { target, mayBeOlder } = await findLastTarget(timeline, reading, dead);
        if (mayBeOlder && fetchFailed && !target) return undefined;
        if (mayBeOlder && !fetchFailed && !isWhole) continue;
        return target
          ? tell(timeline, target.moment - 1, await traceTarget(timeline, reading, dead, target, guess))
          : {};
      }
    } catch (error) {
      if (!(error instanceof FetchFailed)) throw error;
    }
    return undefined;
  }

  private readonly uncommitted = lazy(() => this.history.uncommitted());

  private readonly timelineOf = cached(async (depth: number) => {
    const [changes, { commits, fetchFailed }] = await Promise.all([this.uncommitted(), this.history.latest(depth)]);
    const timeline = new Timeline([{ changes }, ...commits], this.oldPages, this.project);
    return { timeline, fetchFailed, isWhole: commits.length < depth || depth === DEPTHS.at(-1) };
  });
}

function tell(timeline: Timeline, broke: number, trace: Trace): Story {
  const nameOf = ({ step }: { step: number }): string => {
    const id = timeline.steps[step]?.id;
    return id ? `commit ${id.slice(0, SHORT_ID)}` : "a change that is not committed";
  };
  const lastWorked = `The link worked until ${nameOf({ step: broke })}.`;
  if (trace.kind === "lost") return { lastWorked, refutesGuess: trace.refutesGuess, mayChange: trace.step === 0 };
  const sentences = [...groupBy(trace.moves, ({ kind }) => HAPPENED[kind])].map(
    ([happened, moves]) => `${happened} in ${[...new Set(moves.map(nameOf))].join(" and ")}.`,
  );
  return {
    place: trace.place,
    isPutAway: trace.isPutAway || undefined,
    lastWorked,
    whatHappened: sentences.join(" "),
    refutesGuess: true,
    mayChange: trace.moves.some(({ step }) => step === 0),
  };
}
