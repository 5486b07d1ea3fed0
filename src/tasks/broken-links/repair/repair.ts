import type { Anchors } from "../anchors/anchors.js";
import { cached } from "../cached.js";
import type { Place } from "../history/trace.js";
import { describeMistypedAddress, parseDestination, urlOf } from "../page/destination.js";
import type { DeadLink, Readings } from "../readings/choose-readings.js";
import { type BareLink, type MissingAnchor, type Reading, withDestination } from "../readings/reading.js";
import type { RepositoryFacts } from "../repository-facts.js";
import { ComparisonBudget, type Guess } from "./guess.js";
import { AnchorGuesser } from "./guess-anchor.js";
import { areSeparate } from "./moved-files.js";
import { type Occurrences, respell } from "./write-destination.js";

/**
 * `replacement` is the destination to write. Without one, `candidates` are paths or anchors for a person to weigh, and
 * `movedTo` is the one other page that has the missing anchor. `history` is a sentence that names commits.
 */
export type Advice = {
  replacement?: string;
  candidates: string[];
  movedTo?: string;
  note?: string;
  history?: string;
  lacksHistory?: boolean;
};

export const MOST_CANDIDATES = 4;
/** An anchor that more pages than this may have is a common heading, and no sign of a move. */
const MOST_HOLDERS = 5;

type Change = { path?: string; fragment?: string };

/** Works out repairs for one page. Make a new one each time that a page is judged. */
export class Repairer {
  private readonly budget = new ComparisonBudget();
  private readonly anchorGuesser = cached((anchors: Anchors) => new AnchorGuesser(anchors, this.budget));

  constructor(
    private readonly project: RepositoryFacts,
    private readonly readings: Readings,
  ) {}

  async advise(links: Occurrences, dead: DeadLink): Promise<Advice> {
    const { fault, reading } = dead;
    const [link] = links;
    if (fault.kind === "no anchor") return this.adviseOnAnchor(links, dead, fault);
    if (describeMistypedAddress(link.destination.path)) return { candidates: [] };
    const { sure, candidates } = await reading.guess(link, fault, this.budget);
    const paths = await Promise.all(
      candidates.slice(0, MOST_CANDIDATES + 1).map((target) => reading.pathTo(target, link)),
    );
    const path = sure === undefined ? undefined : await reading.pathTo(sure, link);
    return {
      replacement: path === undefined ? undefined : await this.replacementForPath(links, dead, path),
      candidates: [...new Set(path === undefined ? paths : [path])].filter((each) => each !== undefined),
    };
  }

  async mayRepair([link]: Occurrences, dead: DeadLink): Promise<boolean> {
    const isMistyped = describeMistypedAddress(link.destination.path) !== undefined;
    return !isMistyped && (await this.readings.forRepair(link, dead)).length > 0;
  }

  /** The destination that leads to a place which is known, if one works. */
  async replacementFor(links: Occurrences, dead: DeadLink, place: Place): Promise<string | undefined> {
    const { anchor: fragment } = place;
    const { fault, reading } = dead;
    if (fault.kind === "no anchor" && fault.path === place.path) {
      const leavesNothing = fragment === "" && links[0].destination.path === "";
      return fragment === undefined || leavesNothing ? undefined : this.replacementIfItWorks(links, dead, { fragment });
    }
    const path = await reading.pathTo(place.path, withPath(links[0]));
    if (path === undefined) return undefined;
    if (fragment === undefined) return this.replacementForPath(links, dead, path);
    return this.replacementIfItWorks(links, dead, { path, fragment });
  }

  private async adviseOnAnchor(links: Occurrences, dead: DeadLink, fault: MissingAnchor): Promise<Advice> {
    const { sure, candidates, note, isRespelling } = this.guessAnchor(fault);
    const movedTo = isRespelling ? undefined : await this.whereMoved(links, fault, dead.reading);
    // A heading of that very name elsewhere is likelier than a similar one here.
    const replacement = sure && !movedTo ? await this.replacementIfItWorks(links, dead, { fragment: sure }) : undefined;
    const similar = movedTo ? [] : candidates;
    const names = sure ? [sure] : similar;
    return { replacement, note, movedTo, candidates: names.map((name) => `#${name}`) };
  }

  private guessAnchor({ anchors, fragment }: MissingAnchor): Guess {
    return this.anchorGuesser(anchors).guess(fragment);
  }

  private async replacementForPath(links: Occurrences, dead: DeadLink, path: string): Promise<string | undefined> {
    const verdict = await dead.reading.follow(withDestination(links[0], { path }));
    if (verdict.kind !== "no anchor") return this.replacementIfItWorks(links, dead, { path });
    const { sure } = this.guessAnchor(verdict);
    return sure && this.replacementIfItWorks(links, dead, { path, fragment: sure });
  }

  /** The new destination, if it works when it is read back: in each kind of link that has it, and under each reading. */
  private async replacementIfItWorks(links: Occurrences, dead: DeadLink, change: Change): Promise<string | undefined> {
    const written = respell(links, change);
    const readings = await this.readings.forRepair(links[0], dead);
    for (const link of new Map(links.map((each) => [each.kind, each])).values()) {
      const destination = parseDestination(urlOf(written, link.syntax), Boolean(link.destination.helper));
      if (typeof destination === "string") return undefined;
      for (const reading of readings) {
        if ((await reading.follow({ ...link, destination })).kind !== "works") return undefined;
      }
    }
    return readings.length > 0 ? written : undefined;
  }

  private async whereMoved(
    [link]: Occurrences,
    { path, fragment }: MissingAnchor,
    reading: Reading,
  ): Promise<string | undefined> {
    const holders = await this.project.headings().holdersOf(fragment, await reading.pagesNear(path));
    const others = holders.filter((page) => page !== path && (reading.site || !areSeparate(path, page)));
    if (others.length > MOST_HOLDERS) return undefined;
    const found: string[] = [];
    for (const page of others) {
      const written = await reading.pathTo(page, withPath(link));
      if (written === undefined) continue;
      if ((await reading.follow(withDestination(link, { path: written }))).kind === "works") found.push(written);
    }
    return found.length === 1 ? found[0] : undefined;
  }
}

/** A link within its page has no path to take a style from, so it gets that of a plain link to a page. */
export function withPath(link: BareLink): BareLink {
  return link.destination.path === "" ? withDestination(link, { path: "page.md" }) : link;
}
