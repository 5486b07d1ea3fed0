// A scripted proofreader, and the check that it was shown all changed prose.
import { support } from "../rig.mjs";
import { changedSentences, lettersOf, sentencesOf } from "./prose.mjs";

const MISSPELLINGS = {
  accross: "across",
  adress: "address",
  definately: "definitely",
  existant: "existent",
  lenght: "length",
  occured: "occurred",
  overriden: "overridden",
  paramter: "parameter",
  recieve: "receive",
  reponse: "response",
  seperate: "separate",
  succesful: "successful",
  teh: "the",
  untill: "until",
};
const MISSPELT = new RegExp(`\\b(?:${Object.keys(MISSPELLINGS).join("|")})\\b`, "g");

export function proofreader({ unit, phase, text }, request) {
  const edits = editsFor(text);
  if (phase === "fix") {
    if (request.turn > 0) return support.say("Done.");
    const changes = edits.map(({ quote, replacement }) => [
      "edit",
      { path: unit, oldText: quote, newText: replacement },
    ]);
    return support.calls(...changes, ...(request.tools.includes("finish") ? [["finish", {}]] : []));
  }
  if (request.turn > 0) throw new Error(`The findings for ${unit} were refused: ${request.results.join("\n")}`);
  const takesReplacement = JSON.stringify(request.body.tools).includes('"replacement":');
  const findings = edits.map(({ quote, replacement, word }) => ({
    ruleId: "SPELLING",
    quote,
    detail: `"${word}" is misspelt. Write "${MISSPELLINGS[word]}".`,
    ...(takesReplacement && { replacement }),
  }));
  return support.submit({ findings });
}

/** Each quote occurs once: the word alone or, failing that, its line. */
function editsFor(text) {
  const prose = sentencesOf(text)
    .join("\n")
    .replace(/`[^`]*`/g, "");
  const occursOnce = (quote) => text.split(quote).length === 2;
  return [...new Set(prose.match(MISSPELT))].flatMap((word) => {
    const lines = text.split("\n").filter((line) => line.match(MISSPELT)?.includes(word));
    return (occursOnce(word) ? [word] : lines.filter(occursOnce)).map((quote) => ({
      word,
      quote,
      replacement: quote.replaceAll(word, MISSPELLINGS[word]),
    }));
  });
}

/** Checks that each sentence which a night's commit added or changed was in a request of that night, about its page. */
export class SentenceCheck {
  checked = 0;
  missed = [];

  afterNight({ commit, changedPages, exchanges }) {
    for (const { path, before, after } of changedPages) {
      const shown = exchanges
        .filter(({ prompt }) => prompt.unit === path)
        .map(({ prompt }) => lettersOf([prompt.text, ...prompt.laterPassages].join("")));
      for (const sentence of changedSentences(before, after)) {
        this.checked++;
        const wasShown = shown.some((text) => text.includes(lettersOf(sentence)));
        if (!wasShown) this.missed.push(`${path} at ${commit.slice(0, 9)}: ${sentence}`);
      }
    }
  }
}
