import { posix } from "node:path";
import { defineTask } from "../../index.js";
import { checkOptions, text, textList } from "../check-options.js";
import { defaultScope } from "../default-scope.js";
import { NOT_OURS, PROSE, RECORDS, without } from "../file-kinds.js";
import { handWrittenPayload } from "../skip-generated-files.js";
import { guardProse } from "./guard-prose.js";
import { HINTS, INSTRUCTIONS } from "./instructions.js";
import { withoutCode } from "./without-code.js";

export default defineTask({
  id: "proofread",
  title: "Proofreading",
  rules: {
    SPELLING: "A misspelt word, or a real word typed in the place of another.",
    GRAMMAR: "A sentence that no careful writer of the language would accept.",
    STYLE: "Wording that breaks an explicit rule of the project's style guide.",
  },
  // A folder named spec more often holds a specification than tests.
  ...defaultScope([PROSE, ...without(NOT_OURS, RECORDS), "!**/{test,tests,__tests__}/**"]),
  writes: "$UNIT",
  judges: "changes",
  confirm: true,
  maxFixLines: 200,
  maxFixShrink: 0.1,
  defaultOptions: {},
  // A page is proofread from its own text. With no tool to read others, it is due only when it changes.
  agent: { instructions: INSTRUCTIONS, hints: HINTS, judgeTools: [], fixTools: ["read", "edit"] },
  async prepare({ options, repo, task }) {
    checkOptions(options, { language: text, words: textList });
    for (const glob of task.context.filter((each) => !each.startsWith("!"))) {
      if ((await repo.list(glob)).length === 0) throw new Error(`context names ${glob}, but there is no such file.`);
    }
  },
  async payload(input) {
    const { path, content } = await handWrittenPayload(input);
    return { path, content: await withoutCode(path, content) };
  },
  // A page outside the target's root may link to a heading too.
  guard: ({ repo, path, before, after }) =>
    guardProse({ repo: repo.top, path: posix.join(repo.root, path), before, after }),
});
