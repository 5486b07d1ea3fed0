import type { Finding } from "../../index.js";
import { codeOnly, wordsOf } from "../code-only.js";

const SAYS_UNUSED = /unused|(?:never|not) (?:used|read|accessed)/i;

/** Places in which a name counts as used, though the program has no need of it. */
const IDLE_PLACES = [
  /\bexport\s*(?:type\s*)?\{[^}]*\}/g,
  /(?:\bexport\s+default|\bexports(?:\.\w+)?\s*=)\s*(?:\{[\w$\s,:]*\}|[\w$]+;?\s*$)/gm,
  /\b__all__.*?[[(][^\])]*/g,
  /(?:\bconsole\.\w+|\bprint)\([\w$]+\)|^\s*assert\s+\w+(?: is not None)?\s*$/gm,
  /^[ \t]*[\w$]+;?[ \t]*$/gm,
];

/** The name that a warning calls unused. To print a caught error is a real use of it. */
function unusedName({ ruleId, detail, quote = "" }: Finding): string | undefined {
  const isUnused = SAYS_UNUSED.test(`${ruleId} ${detail}`) && !/\b(?:catch|except)\b/.test(quote);
  return isUnused ? /[`'"](?:\w+\.)*([\w$]+)[`'"]/.exec(detail)?.[1] : undefined;
}

/** An unused name that a fix exports, prints or merely mentions, so that the linter takes it for used. */
export function findIdleUse(
  path: string,
  before: string,
  after: string,
  findings: readonly Finding[],
): string | undefined {
  const [oldWords = [], newWords = []] = [before, after].map((text) => {
    const code = codeOnly(path, text);
    return IDLE_PLACES.flatMap((place) => code.match(place) ?? []).flatMap(wordsOf);
  });
  const count = (words: string[], name?: string): number => words.filter((word) => word === name).length;
  return findings.map(unusedName).find((name) => count(newWords, name) > count(oldWords, name));
}
