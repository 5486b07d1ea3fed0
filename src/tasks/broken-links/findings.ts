import { type Finding, SkipUnit } from "../../index.js";
import { describeAdvice, describeFault } from "./describe-finding.js";
import { groupBy } from "./group-by.js";
import { urlOf } from "./page/destination.js";
import type { Link } from "./page/links.js";
import type { Page } from "./page/pages.js";
import { type DeadLink, Readings } from "./readings/choose-readings.js";
import type { PageContext } from "./readings/reading.js";
import { adviseFromHistory } from "./repair/from-history.js";
import { type Advice, Repairer } from "./repair/repair.js";
import type { AskHistory } from "./repair/stories.js";
import type { Occurrences } from "./repair/write-destination.js";
import type { Unchecked } from "./unchecked-reasons.js";

/** `link` is the occurrence that it quotes. */
export type LinkFinding = Finding & { discriminator: string; link: Link; newDestination?: string };

/** `unchecked` has an item for each link that we cannot tell about. */
export type Judged = { page: Page; findings: LinkFinding[]; unchecked: Unchecked[] };

/** One finding for each dead destination of a page. `repairs` is false where the task may change nothing. */
export async function judgePage(
  context: PageContext & { askHistory?: AskHistory },
  path: string,
  text: string,
  repairs = true,
): Promise<Judged> {
  const { project } = context;
  const page = project.pages.of(path, text);
  const { links, unchecked } = page.links();
  const judged: Judged = { page, findings: [], unchecked: [...unchecked] };
  if (page.mayHideLinks()) throw new SkipUnit("its lists or quotes are nested too deeply to be read");
  if (links.length === 0) return judged;

  const readings = await Readings.of(context, path, page);
  const repairer = new Repairer(project, readings);
  const toCheck = links.filter(
    (link) => !(link.unused && readings.isOnlyOnSites) && !project.options.isIgnored(path, link.destination),
  );
  const guessed: DeadDestination[] = [];
  for (const occurrences of groupBy(toCheck, keyOf).values()) {
    const { dead, unchecked } = await judgeOccurrences(readings, occurrences);
    for (const why of unchecked) judged.unchecked.push(why);
    const [first] = dead;
    if (!first) continue;
    const times = dead.reduce((sum, each) => sum + each.links.length, 0);
    // A repair changes every occurrence of the destination, so it is made only if none of them works.
    const allAreDead = times === occurrences.length;
    const found = await repairer.advise(allAreDead ? occurrences : first.links, first.verdict);
    const advice = allAreDead ? found : { ...found, replacement: undefined };
    guessed.push({ link: first.links[0], verdict: first.verdict, times, advice, toRepair: allAreDead && occurrences });
  }
  // All at once, so that they share what has to be fetched.
  const findings = guessed.map(async ({ link, verdict, times, advice: guess, toRepair }): Promise<LinkFinding> => {
    const advice = toRepair
      ? await adviseFromHistory(context.askHistory, repairer, { page: path, links: toRepair, verdict, guess })
      : guess;
    if (advice.lacksHistory) judged.unchecked.push("noHistory");
    const worksOnGitHub = Boolean(verdict.reading.site) && (await readings.worksOnGitHub(link));
    const sentences = [
      describeFault(link, verdict, path, worksOnGitHub),
      advice.history,
      describeAdvice(advice, repairs),
      times > 1 ? `The page has this link ${times} times.` : "",
    ];
    return {
      ruleId: verdict.fault.kind === "no page" ? "BROKEN_LINK" : "BROKEN_ANCHOR",
      discriminator: link.written,
      detail: sentences.filter(Boolean).join(" "),
      line: link.line,
      quote: link.quote,
      link,
      newDestination: advice.replacement,
    };
  });
  return { ...judged, findings: await Promise.all(findings) };
}

/** `link` is its first dead occurrence, and `toRepair` all of them, unless one works. */
type DeadDestination = { link: Link; verdict: DeadLink; times: number; advice: Advice; toRepair: Occurrences | false };

type Verdicts = { dead: { links: Occurrences; verdict: DeadLink }[]; unchecked: Unchecked[] };

/** Judges one destination once for each kind of link, since a site may follow a path in Markdown and not in HTML. */
async function judgeOccurrences(readings: Readings, occurrences: Occurrences): Promise<Verdicts> {
  const verdicts: Verdicts = { dead: [], unchecked: [] };
  for (const links of groupBy(occurrences, ({ kind }) => kind).values()) {
    const verdict = await readings.judge(links[0]);
    if (verdict.kind === "dead") verdicts.dead.push({ links, verdict });
    if (verdict.kind === "unchecked") verdicts.unchecked = verdicts.unchecked.concat(links.map(() => verdict.why));
  }
  return verdicts;
}

/** The same characters can be two destinations, since a backslash escapes in Markdown and not in HTML. */
export function keyOf({ written, syntax }: Link): string {
  return `${written}\0${urlOf(written, syntax)}`;
}
