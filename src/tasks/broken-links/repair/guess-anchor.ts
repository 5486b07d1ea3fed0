import { distance } from "fastest-levenshtein";
import { type Anchor, type Anchors, gitHubKey } from "../anchors/anchors.js";
import { type ComparisonBudget, type Guess, LONGEST_NAME, nearest } from "./guess.js";

type Name = { key: string; words: string[]; letters: string; numbers: string };
type Candidate = Name & { anchor: Anchor };

const SITE_ID = "A heading sets it with `{#…}`, which works on a built site and not on GitHub.";
const FILLER = /^(?:a|an|the|you|your|we|our|and|of|to|for|how|guide|instructions|overview|section)$/;
const TURNS_THE_MEANING = /^(?:no|not|non|never|without|dont|cannot|un|anti|a?sync|legacy|old|deprecated)$/;
/** In words. */
const LONG_HEADING = 5;
const ENDING = /^(?:s|es|d|ed|ing|ion|ation)$/;

/** Finds what dead anchors meant among the anchors of one page. */
export class AnchorGuesser {
  private readonly known: Candidate[];
  /** Ids that a site generator gives a heading written as `## Title {#id}`. GitHub does not. */
  private readonly siteIds: Set<string>;

  constructor(
    anchors: Anchors,
    private readonly budget: ComparisonBudget,
  ) {
    this.known = anchors.all.map((anchor) => ({ ...nameOf(gitHubKey(anchor.name)), anchor }));
    const ids = anchors.all.map(({ heading = "" }) => /\{(?::|\/\*)? ?#([^\s{}]+)/.exec(heading)?.[1]?.toLowerCase());
    this.siteIds = new Set(ids.filter((id) => id !== undefined));
  }

  guess(fragment: string): Guess {
    if (fragment.length > LONGEST_NAME || !this.budget.take(this.known.length)) return { candidates: [] };
    const dead = nameOf(gitHubKey(fragment));
    if (this.siteIds.has(dead.key)) return { candidates: [], note: SITE_ID, isRespelling: true };
    if (dead.letters === "") return { candidates: [] };
    // VitePress makes "1-2" of "1.2", so the heading as GitHub would spell it counts as well.
    const respelt = this.known.filter(
      ({ letters, numbers, anchor }) =>
        letters === dead.letters && (numbers === dead.numbers || numbersIn(anchor.heading ?? "-") === dead.numbers),
    );
    const rivals = respelt.length > 0 ? respelt : this.known.filter((candidate) => isRival(dead, candidate));
    const [only] = rivals;
    const clear = only && rivals.length === 1 && (respelt.length > 0 || isRewording(dead, only));
    const isRespelling = respelt.length > 0;
    if (clear && !only.anchor.doubtful) {
      return { sure: only.anchor.ownId ?? only.anchor.name, candidates: [], isRespelling };
    }
    if (isRespelling) return { candidates: respelt.map(({ anchor }) => anchor.name), isRespelling };
    const near = nearest(dead.key, this.known, ({ key }) => key);
    return { candidates: [...new Set([...rivals, ...near])].map(({ anchor }) => anchor.name) };
  }
}

function nameOf(key: string): Name {
  const plain = key.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  const words = plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return { key, words, letters: words.join(""), numbers: numbersIn(plain) };
}

/** The numbers in a name. A slug drops the dots of "1.2", so they are dropped here too. */
function numbersIn(name: string): string {
  return (name.replaceAll(".", "").match(/\p{N}+/gu) ?? []).join(" ");
}

/** Whether a person might think that this anchor was meant. It is far wider than what is repaired. */
function isRival(dead: Name, candidate: Candidate): boolean {
  if (candidate.key.length > LONGEST_NAME) return false;
  if (candidate.key.startsWith(dead.key) || extraWords(dead.words, candidate.words)) return true;
  const dropped = extraWords(candidate.words, dead.words);
  if (dropped && (dropped.length <= candidate.words.length || isSignature(candidate))) return true;
  if (Math.abs(dead.key.length - candidate.key.length) <= 2 && distance(dead.key, candidate.key) <= 2) return true;
  const changed = changedWord(dead, candidate);
  return changed !== undefined && isInflection(...changed);
}

function isRewording(dead: Name, candidate: Candidate): boolean {
  // "step-2" is not "step-3", and "usage-1" is not "usage".
  if (dead.numbers !== candidate.numbers) return false;
  const added = extraWords(dead.words, candidate.words);
  const extra = added ?? extraWords(candidate.words, dead.words);
  if (extra) {
    if (extra.some((word) => TURNS_THE_MEANING.test(word))) return false;
    if (extra.every((word) => FILLER.test(word))) return true;
    if (isSignature(candidate)) return dead.words[0] === candidate.words[0] && namesSameFunction(dead, candidate);
    return added ? countMeaningful(added) < countMeaningful(dead.words) : losesInnerWord(dead, candidate);
  }
  const changed = changedWord(dead, candidate);
  // In code, one letter tells two things apart: stat and lstat, getItem and getItems.
  if (!changed || /[(_`]|\w\.\w|[a-z][A-Z]/.test(candidate.anchor.heading ?? "(")) return false;
  return isInflection(...changed) || isTypo(...changed, dead.words.length);
}

function countMeaningful(words: string[]): number {
  return words.filter((word) => !FILLER.test(word)).length;
}

/** A heading that lacks the first or last words is as likely to be the parent of a section that has gone. */
function losesInnerWord({ words }: Name, candidate: Name): boolean {
  const sameEnds = words[0] === candidate.words[0] && words.at(-1) === candidate.words.at(-1);
  return sameEnds && words.length === candidate.words.length + 1 && countMeaningful(candidate.words) >= LONG_HEADING;
}

function isSignature({ anchor }: Candidate): boolean {
  return /\w\(/.test(anchor.heading ?? "");
}

function namesSameFunction(dead: Name, { anchor }: Candidate): boolean {
  return dead.letters.startsWith(nameOf(anchor.heading?.split("(")[0]?.toLowerCase() ?? "").letters);
}

/** The words that the longer list adds, if it holds all of the shorter one in order. */
function extraWords(shorter: string[], longer: string[]): string[] | undefined {
  if (shorter.length === 0 || shorter.length >= longer.length) return undefined;
  const extra: string[] = [];
  let matched = 0;
  for (const word of longer) {
    if (word === shorter[matched]) matched++;
    else extra.push(word);
  }
  return matched === shorter.length ? extra : undefined;
}

/** The two forms of the one word in which two names differ, the shorter first. */
function changedWord(a: Name, b: Name): [string, string] | undefined {
  if (a.words.length !== b.words.length) return undefined;
  const at = a.words.findIndex((word, index) => word !== b.words[index]);
  if (at < 0 || a.words.some((word, index) => index > at && word !== b.words[index])) return undefined;
  const one = a.words[at] ?? "";
  const other = b.words[at] ?? "";
  return one.length <= other.length ? [one, other] : [other, one];
}

function isInflection(shorter: string, longer: string): boolean {
  const stems = [shorter, shorter.replace(/e$/, "")];
  return shorter.length >= 5 && stems.some((stem) => longer.startsWith(stem) && ENDING.test(longer.slice(stem.length)));
}

/** One slip in a word so long, or among so many others, that the slip is unlikely to make another heading. */
function isTypo(shorter: string, longer: string, words: number): boolean {
  if (longer.length < (words >= LONG_HEADING ? 6 : 7) || shorter[0] !== longer[0]) return false;
  const slips = distance(shorter, longer);
  return slips === 1 || (slips === 2 && [...shorter].sort().join("") === [...longer].sort().join(""));
}
