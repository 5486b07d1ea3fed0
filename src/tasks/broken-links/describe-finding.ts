import { posix } from "node:path";
import { describeMistypedAddress } from "./page/destination.js";
import type { Link } from "./page/links.js";
import { climbsOut, isMarkdown, isRoute } from "./paths.js";
import type { DeadLink } from "./readings/choose-readings.js";
import { LINE_ANCHOR } from "./readings/github.js";
import type { MissingAnchor } from "./readings/reading.js";
import { type Advice, MOST_CANDIDATES } from "./repair/repair.js";

// A finding's quote shows the link, so these words never repeat its destination.

export function describeFault(link: Link, { fault, reading }: DeadLink, page: string, worksOnGitHub: boolean): string {
  const site = reading.site && `the ${reading.site} site`;
  if (fault.kind === "no anchor") return describeMissingAnchor(link, fault, page, site, worksOnGitHub);
  const mistyped = describeMistypedAddress(link.destination.path);
  if (mistyped) return mistyped;
  if (site && worksOnGitHub) return `It works only on GitHub: ${site} has nothing at this address.`;
  if (!site && climbsOut(fault.path)) return "The link leads out of the repository.";
  return `The ${nounFor(link, Boolean(site))} is missing from ${site || "the repository"}.`;
}

function describeMissingAnchor(
  { destination }: Link,
  { path, fragment }: MissingAnchor,
  page: string,
  site: string | undefined,
  worksOnGitHub: boolean,
): string {
  if (!isMarkdown(path)) return "The folder is there, but has no README to hold the anchor.";
  const linkNamesFile = posix.basename(destination.path) === posix.basename(path);
  const otherPage = linkNamesFile ? "The page" : `The page ${code(path)}`;
  const subject = path === page ? "This page" : `${otherPage} is there, but`;
  const sentence = `${subject} has no such heading or anchor${site ? ` on ${site}` : ""}.`;
  if (worksOnGitHub) return `${sentence} It works only on GitHub.`;
  if (!site && LINE_ANCHOR.test(fragment)) return `${sentence} A link to a line of Markdown needs \`?plain=1\`.`;
  return sentence;
}

function nounFor({ destination: { path }, kind }: Link, isOnSite: boolean): string {
  const isImage = kind === "image" || kind === "htmlImage";
  if (!isImage && (isMarkdown(path) || (isOnSite && isRoute(path)))) return "page";
  return isRoute(path) ? "page, file or folder" : "file";
}

/** A repair that is made is shown as a change, so only one that is not needs naming. */
export function describeAdvice({ replacement, candidates, movedTo, note }: Advice, repairs: boolean): string {
  if (note !== undefined) return note;
  if (replacement !== undefined) return repairs ? "" : `The link should be ${code(replacement)}.`;
  const moved = movedTo === undefined ? "" : `The section seems to have moved to ${code(movedTo)}.`;
  if (candidates.length === 0) return moved;
  const more = candidates.length > MOST_CANDIDATES ? ", among others" : "";
  const shown = candidates.slice(0, MOST_CANDIDATES).map(code).join(" or ");
  const opening = moved ? `${moved} Otherwise it` : "It";
  return `${opening} may mean ${shown}${more}.`;
}

/** A backtick or a control character would break out of the code span, so each is shown as a URL has it. */
function code(text: string): string {
  return `\`${text.replace(/[`\p{Cc}]/gu, encodeURIComponent)}\``;
}
