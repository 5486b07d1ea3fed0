// What the scripted models make of a prompt, in the wording of any release.

const FENCED_BLOCK = /^(`{3,})\w*\n([\s\S]*?)\n\1$/gm;
const LEFT_OUT = /^\[…\]$/m;

export function readPrompt(prompt) {
  const [, judged, fixed] = /^(?:Judge (.*)\.$|Fix the findings in (.*?)\.(?: |$))/m.exec(prompt) ?? [];
  if (!judged && !fixed) throw new Error(`The scripted model does not understand: ${prompt.slice(0, 200)}`);
  const [text = "", ...laterBlocks] = [...prompt.matchAll(FENCED_BLOCK)].map(([, , content]) => content);
  const isSecondLook = /^(?:#+ )?Changes to check/m.test(prompt.replace(FENCED_BLOCK, ""));
  const showsDiff = laterBlocks.some(isDiff);
  return {
    unit: judged ?? fixed,
    phase: judged ? "judge" : "fix",
    /** The unit, or its changed passages. */
    text,
    isSecondLook,
    showsDiff,
    /** Passages of the unit that are shown after a diff of its evidence. */
    laterPassages: laterBlocks.filter((block) => !isDiff(block)),
    isWholeJudging: Boolean(judged) && !isSecondLook && !showsDiff && !LEFT_OUT.test(text),
  };
}

function isDiff(block) {
  return /^@@ /m.test(block) && /^[+-]/m.test(block);
}
