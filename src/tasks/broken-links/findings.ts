import type { Files, Finding } from "../../index.js";
import { parseDestination } from "./page/destination.js";
import type { Link } from "./page/links.js";
import { isMarkdown } from "./page/markdown.js";
import type { Page, Pages } from "./page/pages.js";
import { LINE_ANCHOR, Resolver } from "./readings/github.js";
import type { NameIndex } from "./repair/names.js";
import { type Advice, type Fault, MOST_CANDIDATES, type Occurrences, Repairer } from "./repair/repair.js";

export type LinkFinding = Finding & { discriminator: string; url: string; fixable: boolean; replacement?: string };

/** What a run has worked out from the files, for all of its pages to use. */
export type Known = { pages: Pages; names: NameIndex };

/** Ways to write an outside address that make a path of it. */
const SLIPS: [RegExp, string][] = [
  [/^(?:www\.|[\w.-]+\.(?:com|org|net|io|dev)(?:\/|$))/, "A web address needs `https://`."],
  [/^[\w.+-]+@[a-z][\w-]*(?:\.[\w-]+)+$/i, "An email address needs `mailto:`."],
  [/^[("'[]https?:/, "The web address has a stray bracket or quotation mark before it."],
];

/** One finding for each dead destination of a page. `path` and `files` are from the top of the repository. */
export async function judgePage(
  files: Files,
  { pages, names }: Known,
  path: string,
  text: string,
): Promise<LinkFinding[]> {
  const page = pages.of(path, text);
  const resolver = new Resolver(files, pages, { path, page });
  const repairer = new Repairer(files, names, path, resolver);
  const findings: LinkFinding[] = [];
  for (const links of byDestination(page.links)) {
    const [{ written, url, line, quote }] = links;
    const verdict = await resolver.follow(parseDestination(url));
    if (verdict.kind === "passes") continue;
    const advice = await repairer.advise(links, verdict);
    const times = links.length > 1 ? ` The page has this link ${links.length} times.` : "";
    findings.push({
      ruleId: verdict.kind === "no file" ? "BROKEN_LINK" : "BROKEN_ANCHOR",
      discriminator: written,
      detail: describeFault(links[0], verdict, path) + describeAdvice(advice) + times,
      line,
      quote,
      url,
      fixable: advice.replacement !== undefined,
      ...(advice.replacement === undefined ? {} : { replacement: advice.replacement }),
    });
  }
  return findings;
}

/** The page's text with the destinations of these findings replaced, and no other change. */
export function repairPage({ text, links }: Page, findings: readonly LinkFinding[]): string {
  const replacements = new Map(findings.map((found) => [keyOf(found.discriminator, found.url), found.replacement]));
  let repaired = "";
  let done = 0;
  for (const { written, url, start } of links) {
    const replacement = replacements.get(keyOf(written, url));
    if (replacement === undefined) continue;
    repaired += text.slice(done, start) + replacement;
    done = start + written.length;
  }
  return repaired + text.slice(done);
}

/** The same characters can be two destinations, since a backslash escapes in Markdown and not in HTML. */
function keyOf(written: string, url: string): string {
  return `${written}\0${url}`;
}

function byDestination(links: readonly Link[]): Iterable<Occurrences> {
  const groups = new Map<string, Occurrences>();
  for (const link of links) {
    const group = groups.get(keyOf(link.written, link.url));
    if (group) group.push(link);
    else groups.set(keyOf(link.written, link.url), [link]);
  }
  return groups.values();
}

function describeFault({ url }: Link, { kind, path }: Fault, page: string): string {
  if (kind === "no file") {
    if (path.startsWith("../")) return `${code(url)} leads out of the repository.`;
    const slip = SLIPS.find(([pattern]) => pattern.test(url))?.[1];
    // The path from the top helps only where it is not plain from the link.
    const plain = parseDestination(url).path.replace(/^\.?\/|\/$/g, "") === path;
    const subject = plain ? code(path) : `${code(url)} leads to ${code(`/${path}`)}, which`;
    return `${subject} is not in the repository.${slip ? ` ${slip}` : ""}`;
  }
  const { fragment } = parseDestination(url);
  const anchor = code(`#${fragment}`);
  if (!isMarkdown(path)) return `The folder ${code(`${path}/`)} has no README to hold ${anchor}.`;
  const hint = LINE_ANCHOR.test(fragment) ? " A link to a line of Markdown needs `?plain=1`." : "";
  return `${path === page ? "This page" : code(path)} has no heading or anchor ${anchor}.${hint}`;
}

function describeAdvice({ replacement, candidates, note }: Advice): string {
  if (note !== undefined) return ` ${note}`;
  if (replacement !== undefined) return ` The link should be ${code(replacement)}.`;
  if (candidates.length === 0) return "";
  const more = candidates.length > MOST_CANDIDATES ? ", among others" : "";
  return ` It may mean ${candidates.slice(0, MOST_CANDIDATES).map(code).join(" or ")}${more}.`;
}

/** A backtick or a control character would break out of the code span, so each is shown as a URL has it. */
function code(text: string): string {
  return `\`${text.replace(/[`\p{Cc}]/gu, encodeURIComponent)}\``;
}
