import type { Place } from "../history/trace.js";
import { parseDestination, urlOf } from "../page/destination.js";
import type { Link } from "../page/links.js";
import type { DeadLink } from "../readings/choose-readings.js";
import type { Reading } from "../readings/reading.js";
import { SiteReading } from "../readings/site.js";
import { type Advice, type Repairer, withPath } from "./repair.js";
import type { AskHistory } from "./stories.js";
import type { Occurrences } from "./write-destination.js";

/** `guess` is what names alone suggest. */
type Guessed = { page: string; links: Occurrences; verdict: DeadLink; guess: Advice };

/** History is proof, so what it shows takes the place of a guess. It is not asked about a link that we may not repair. */
export async function adviseFromHistory(
  askHistory: AskHistory | undefined,
  repairer: Repairer,
  { page, links, verdict, guess }: Guessed,
): Promise<Advice> {
  const { reading, fault } = verdict;
  const [link] = links;
  const lookups = reading instanceof SiteReading ? reading.lookups : undefined;
  // The links of an included part start at another page, whose past we do not follow.
  const isPart = lookups !== undefined && lookups.source.path !== page;
  if (!askHistory || isPart || !(await repairer.mayRepair(links, verdict))) return guess;

  const story = await askHistory({
    dead: { page, link, fault },
    site: lookups?.index,
    guess: await placeOf(reading, link, guess.replacement),
    write: (place) => repairer.replacementFor(links, verdict, place),
  });
  if (!story) return { ...guess, lacksHistory: true };
  const { place, replacement, whatHappened, lastWorked, refutesGuess } = story;
  if (replacement !== undefined) return { replacement, candidates: [], history: whatHappened };
  const path = place && (await reading.pathTo(place.path, withPath(link)));
  if (path !== undefined) return { candidates: [path], history: whatHappened };
  return { ...guess, replacement: refutesGuess ? undefined : guess.replacement, history: lastWorked };
}

async function placeOf(reading: Reading, link: Link, written: string | undefined): Promise<Place | undefined> {
  if (written === undefined) return undefined;
  const destination = parseDestination(urlOf(written, link.syntax), Boolean(link.destination.helper));
  if (typeof destination === "string") return undefined;
  const status = await reading.follow({ ...link, destination });
  return status.kind === "works" && status.target ? { path: status.target, anchor: destination.fragment } : undefined;
}
