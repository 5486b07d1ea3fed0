import { posix } from "node:path";
import { slipIn } from "./page/destination.js";
import type { Link } from "./page/links.js";
import { climbsOut, isMarkdown, isRoute } from "./paths.js";
import type { Dead } from "./readings/choose-readings.js";
import { LINE_ANCHOR } from "./readings/github.js";
import { type Advice, MOST_CANDIDATES } from "./repair/repair.js";

// A finding's quote shows the link, so these words never repeat its destination.

export function describeFault(
  { destination, kind }: Link,
  { fault, reading }: Dead,
  page: string,
  worksOnGitHub: boolean,
): string {
  const site = reading.site && `the ${reading.site} site`;
  if (fault.kind === "no anchor") {
    if (!isMarkdown(fault.path)) return "The folder is there, but has no README to hold the anchor.";
    const isNamed = posix.basename(destination.path) === posix.basename(fault.path);
    const subject =
      fault.path === page ? "This page" : `The page${isNamed ? "" : ` ${code(fault.path)}`} is there, but`;
    const hint = !site && LINE_ANCHOR.test(fault.fragment) ? " A link to a line of Markdown needs `?plain=1`." : "";
    return `${subject} has no such heading or anchor${site ? ` on ${site}` : ""}.${worksOnGitHub ? " It works only on GitHub." : hint}`;
  }
  const slip = slipIn(destination.path);
  if (slip) return slip;
  const isPage =
    kind !== "image" &&
    kind !== "htmlImage" &&
    (isMarkdown(destination.path) || (Boolean(site) && isRoute(destination.path)));
  const thing = isPage ? "page" : isRoute(destination.path) ? "page, file or folder" : "file";
  if (site)
    return worksOnGitHub
      ? `It works only on GitHub: ${site} has nothing at this address.`
      : `The ${thing} is missing from ${site}.`;
  return climbsOut(fault.path)
    ? "The link leads out of the repository."
    : `The ${thing} is missing from the repository.`;
}

/** A repair that is made is shown as a change, so only one that is not needs naming. */
export function describeAdvice({ replacement, candidates, movedTo, note }: Advice, repairs: boolean): string {
  if (note !== undefined) return note;
  if (replacement !== undefined) return repairs ? "" : `The link should be ${code(replacement)}.`;
  const moved = movedTo === undefined ? "" : `The section seems to have moved to ${code(movedTo)}.`;
  if (candidates.length === 0) return moved;
  const more = candidates.length > MOST_CANDIDATES ? ", among others" : "";
  return `${moved ? `${moved} Otherwise it` : "It"} may mean ${candidates.slice(0, MOST_CANDIDATES).map(code).join(" or ")}${more}.`;
}

/** A backtick or a control character would break out of the code span, so each is shown as a URL has it. */
function code(text: string): string {
  return `\`${text.replace(/[`\p{Cc}]/gu, encodeURIComponent)}\``;
}
