import { calls, type Script, say, submit } from "../model.js";
import { about } from "../spelling.js";

// Every typo (`teh7x`, corrected to `the7x`) and every mark of a person (`mine8x`) has a number of its own, so each can
// be followed through any history by searching for it.

export const PAGES = ["docs/a.md", "docs/b.md", "docs/c.md"];

export const typosIn = (text: string) => [...new Set(text.match(/\bteh\d+x/g))];
export const marksIn = (text: string) => [...new Set(text.match(/\bmine\d+x/g))];
export const corrected = (text: string) => text.replace(/\bteh(?=\d)/g, "the");
export const typoLine = (number: number) => `Line ${number} says teh${number}x here at last.`;

export const FIRST_PAGES = {
  [PAGES[0]]: `${typoLine(1)}\n${typoLine(2)}\n\nPlain words.\n`,
  [PAGES[1]]: `A heading.\n\n${typoLine(3)}\n`,
  [PAGES[2]]: "Nothing wrong.\n\nNot yet.\n",
};

/** Reports every typo in other words each time, with another quote. It cannot fix one whose number is a multiple of 3. */
export function rewordingJudge(): Script {
  let asked = 0;
  return (request) => {
    const { phase, unit, text, quotes } = about(request);
    if (phase === "fix") {
      const fixable = quotes.flatMap(typosIn).filter((typo) => Number(typo.slice(3, -1)) % 3 !== 0);
      if (request.turn > 0 || fixable.length === 0) return say("Done.");
      return calls(
        ...fixable.map((oldText): [string, unknown] => ["edit", { path: unit, oldText, newText: corrected(oldText) }]),
      );
    }
    const findings = typosIn(text).map((typo) => {
      asked++;
      const quote = [typo, `says ${typo}`, `${typo} here`][asked % 3];
      return {
        ruleId: "TYPO",
        quote,
        detail: `Wording ${asked}.`,
        ...(asked % 2 && { discriminator: `name-${asked}` }),
      };
    });
    return submit({ findings });
  };
}
