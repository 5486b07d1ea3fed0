import { type Finding, SkipUnit } from "../../index.js";
import { describeAdvice, describeFault } from "./describe-finding.js";
import { groupBy } from "./group-by.js";
import { urlOf } from "./page/destination.js";
import type { Link } from "./page/links.js";
import type { Page } from "./page/pages.js";
import { type Dead, Readings } from "./readings/choose-readings.js";
import type { Context } from "./readings/reading.js";
import { Repairer } from "./repair/repair.js";
import type { Occurrences } from "./repair/write-destination.js";
import type { Unchecked } from "./unchecked-reasons.js";

export type LinkFinding = Finding & { discriminator: string; url: string; fixable: boolean; replacement?: string };

/** `unchecked` has an item for each link that we cannot tell about. */
export type Judged = { findings: LinkFinding[]; unchecked: Unchecked[] };

/** One finding for each dead destination of a page. `repairs` is false where the task may change nothing. */
export async function judgePage(context: Context, path: string, text: string, repairs = true): Promise<Judged> {
  const { project } = context;
  const page = project.pages.of(path, text);
  const { links: all, unchecked } = page.links();
  const judged: Judged = { findings: [], unchecked: [...unchecked] };
  if (page.mayHideLinks()) throw new SkipUnit("its lists or quotes are nested too deeply to be read");
  if (all.length === 0) return judged;

  const readings = await Readings.of(context, path, page);
  const repairer = new Repairer(project, readings);
  const shown = all.filter(
    (link) => !(link.unused && readings.isOnlyOnSites) && !project.options.isIgnored(path, link.destination),
  );
  for (const links of groupBy(shown, keyOf).values()) {
    // A site may follow a path in Markdown and not in HTML.
    const dead: { links: Occurrences; verdict: Dead }[] = [];
    for (const alike of groupBy(links, ({ kind }) => kind).values()) {
      const verdict = await readings.judge(alike[0]);
      if (verdict.kind === "dead") dead.push({ links: alike, verdict });
      else if (verdict.kind === "unchecked") for (const _ of alike) judged.unchecked.push(verdict.why);
    }
    const [first] = dead;
    if (!first) continue;
    const [link] = first.links;
    const times = dead.reduce((sum, each) => sum + each.links.length, 0);
    const found = await repairer.advise(times === links.length ? links : first.links, first.verdict);
    // A repair goes to every place that has the destination, so none of them may work as it is.
    const advice = times === links.length ? found : { ...found, replacement: undefined };
    const worksOnGitHub = Boolean(first.verdict.reading.site) && (await readings.worksOnGitHub(link));
    const sentences = [
      describeFault(link, first.verdict, path, worksOnGitHub),
      describeAdvice(advice, repairs),
      times > 1 ? `The page has this link ${times} times.` : "",
    ];
    judged.findings.push({
      ruleId: first.verdict.fault.kind === "no page" ? "BROKEN_LINK" : "BROKEN_ANCHOR",
      discriminator: link.written,
      detail: sentences.filter(Boolean).join(" "),
      line: link.line,
      quote: link.quote,
      url: urlOf(link.written, link.syntax),
      fixable: advice.replacement !== undefined,
      ...(advice.replacement === undefined ? {} : { replacement: advice.replacement }),
    });
  }
  return judged;
}

/** The page's text with the destinations of these findings replaced, and no other change. */
export function repairPage(page: Page, findings: readonly LinkFinding[]): string {
  const replacements = new Map(findings.map((found) => [`${found.discriminator}\0${found.url}`, found.replacement]));
  let repaired = "";
  let done = 0;
  for (const link of page.links().links) {
    const replacement = replacements.get(keyOf(link));
    if (replacement === undefined) continue;
    repaired += page.text.slice(done, link.start) + replacement;
    done = link.start + link.written.length;
  }
  return repaired + page.text.slice(done);
}

/** The same characters can be two destinations, since a backslash escapes in Markdown and not in HTML. */
function keyOf({ written, syntax }: Link): string {
  return `${written}\0${urlOf(written, syntax)}`;
}
