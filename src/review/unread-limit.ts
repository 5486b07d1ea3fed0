import { nearest } from "../core/nearest.js";
import type { World } from "../state/world.js";
import { globFor, knownRules } from "./mute-scope.js";
import { bareGlob, looksLikeGlob } from "./patterns.js";

// What follows a rule or a glob is taken for the reason. People also go on there to limit the command, as in
// "/mute TYPO in docs/old/**", and overlooking that would cover more than they meant.

const LEADS_TO_LIMIT = /^(?:(?:in|inside|within|under|on|for|only|except|excluding|but|not|and|or)\s+)+/i;

/** The problem, if what was not understood of a command's line begins like a limit and not like a reason. */
export function whyItMayBeLimit(unread: string, world: World, root: string): string | undefined {
  const rules = knownRules(world);
  const [lead = ""] = LEADS_TO_LIMIT.exec(unread) ?? [];
  const [word = ""] = unread.slice(lead.length).split(/\s/, 1);
  const name = bareGlob(word);
  // In other letter case, a rule's name is more likely an ordinary word.
  const isRuleLike = rules.includes(name) || (/^[A-Z][A-Z\d_-]+$/.test(name) && nearest(name, rules) !== undefined);
  const isPlace = lead !== "" && (looksLikeGlob(word) || globFor(word, world, root) !== undefined);
  if (!isRuleLike && !isPlace && !/^![\w*.]/.test(name)) return undefined;
  return (
    `\`${lead}${name}\` reads like a limit that it cannot follow. Write one rule and then one glob, with no word between. ` +
    "If that begins your reason, put a dash before it."
  );
}
