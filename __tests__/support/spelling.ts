import { calls, type ModelReply, type ModelRequest, type Script, say, submit } from "./model.js";

/** What the scripted proofreader knows. */
export const TYPOS = { teh: "the", recieve: "receive", seperate: "separate", occured: "occurred", wierd: "weird" };

/** A Markdown task that fixes typos in `docs/`. The settings are added to its front matter. */
export function spellingTask(settings: Record<string, unknown> = {}, id = "spelling", body = "Report misspelt words.") {
  const all = {
    title: "Spelling",
    include: ["docs/**/*.md"],
    rules: { TYPO: "A misspelt word." },
    writes: ["$UNIT"],
    ...settings,
  };
  const lines = Object.entries(all).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  return { [`ai-tasks/tasks/${id}/task.md`]: `---\n${lines.join("")}---\n${body}\n` };
}

/** What a request of the default hooks is about. */
export function about({ prompt }: ModelRequest) {
  const [, judged, fixed] = /^(?:Judge (.*)\.|Fix the findings in (.*)\. You may change .*)$/m.exec(prompt) ?? [];
  const [, , text = ""] = /^(`{4,})\n([\s\S]*?)\n\1$/m.exec(prompt) ?? [];
  const listed = /^Findings:\n((?:- .*\n?)+)/m.exec(prompt)?.[1] ?? "";
  const quotes: string[] = [...listed.matchAll(/^- [^"\n]*("(?:[^"\\]|\\.)*")/gm)].map(([, json]) => JSON.parse(json));
  return { phase: fixed === undefined ? "judge" : "fix", unit: judged ?? fixed ?? "", text, quotes };
}

/** A model that reports each of these words, which must stand once in a unit, and corrects those it is asked to. */
export function proofreader(typos: Record<string, string> = TYPOS): Script {
  const word = (wrong: string) => new RegExp(`\\b${wrong}\\b`);
  return (request) => {
    const { phase, unit, text, quotes } = about(request);
    if (phase === "judge") {
      const found = Object.keys(typos).filter((wrong) => word(wrong).test(text));
      return submit({
        findings: found.map((quote) => ({ ruleId: "TYPO", quote, detail: `Write "${typos[quote]}".` })),
      });
    }
    if (request.turn > 0) return say("Done.");
    const corrected = (quote: string) =>
      Object.entries(typos).reduce((rest, [wrong, right]) => rest.replace(word(wrong), () => right), quote);
    return calls(
      ...quotes.map((oldText): [string, unknown] => ["edit", { path: unit, oldText, newText: corrected(oldText) }]),
    );
  };
}

/** The units that were judged, in order, once for each conversation. */
export function judgedUnits(requests: ModelRequest[]) {
  return requests
    .filter(({ turn }) => turn === 0)
    .map(about)
    .flatMap(({ phase, unit }) => (phase === "judge" ? unit : []));
}

/** A task in code named spelling. `body` is the rest of the object that `defineTask` is given. */
export function codeTask(body: string, top = "", id = "spelling") {
  const task = `defineTask({ id: "${id}", ruleIds: ["TYPO"], include: ["docs/**/*.md"], ${body} })`;
  return {
    [`ai-tasks/tasks/${id}/index.ts`]: `import { defineTask } from "ai-tasks-action";\n${top}\nexport default ${task};\n`,
  };
}

/** The proofreader, except where `script` has an answer. */
export function proofreaderBut(
  script: (
    what: ReturnType<typeof about>,
    request: ModelRequest,
  ) => ModelReply | Promise<ModelReply | undefined> | undefined,
): Script {
  const usual = proofreader();
  return async (request) => (await script(about(request), request)) ?? usual(request);
}

export const isSecondLook = ({ prompt }: ModelRequest) => /^Changes to check:$/m.test(prompt);

/** A model that gives a replacement with each of these phrases that it is shown, so that no fix conversation is needed. */
export function editor(typos: Record<string, string> = TYPOS, ruleId = "TYPO"): Script {
  return (request) => {
    const { phase, text } = about(request);
    if (phase === "fix") return say("I cannot.");
    const found = Object.keys(typos).filter((wrong) => text.includes(wrong));
    return submit({ findings: found.map((quote) => ({ ruleId, quote, replacement: typos[quote], detail: "Wrong." })) });
  };
}
