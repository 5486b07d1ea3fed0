import { defineTask } from "../../index.js";
import { checkOptions, flag, textList } from "../check-options.js";
import { checkCodeOption, codeGlobs } from "../code-option.js";
import { defaultScope } from "../default-scope.js";
import { NOT_ABOUT_TODAY, NOT_OURS, PROSE, RECORDS, without } from "../file-kinds.js";
import { handWrittenPayload } from "../skip-generated-files.js";
import { HINTS, INSTRUCTIONS } from "./instructions.js";

export default defineTask({
  id: "docs-drift",
  title: "Docs that the code contradicts",
  rules: {
    WRONG_FACT: "A value, default, type or behaviour that the code plainly has otherwise.",
    STALE_NAME: "A function, option, flag, variable, command or path that the code has renamed or removed.",
    BROKEN_EXAMPLE: "An example that would fail, or give another result, with the code as it is.",
  },
  ...defaultScope([PROSE, ...without(NOT_OURS, RECORDS, NOT_ABOUT_TODAY)]),
  writes: "$UNIT",
  // Each page takes several requests, so a first run is spread over more nights.
  maxUnits: 25,
  judges: "changes",
  confirm: true,
  maxFixLines: 200,
  maxFixShrink: 0.3,
  defaultOptions: { examples: true },
  agent: { instructions: INSTRUCTIONS, hints: HINTS, fixTools: ["read", "grep", "find", "ls", "edit"] },
  findCheckouts: ({ options }) => codeGlobs(options),
  async prepare(input) {
    checkOptions(input.options, { code: textList, examples: flag });
    await checkCodeOption(input);
  },
  payload: handWrittenPayload,
});
