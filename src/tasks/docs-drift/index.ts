import { defineTask } from "../../index.js";
import { checkOptions, flag, textList } from "../check-options.js";
import { defaultScope } from "../default-scope.js";
import { NOT_OURS, PROSE, RECORDS, without } from "../file-kinds.js";
import { handWrittenPayload } from "../skip-generated-files.js";
import { HINTS, INSTRUCTIONS } from "./instructions.js";

/** Pages that describe another time than today's, or a user's project rather than this one. */
const NOT_ABOUT_TODAY = [
  "**/{adr,adrs,decisions,rfc,rfcs,proposals,blog,_posts,archive,ISSUE_TEMPLATE,test,tests,__tests__}/**",
  "**/{ROADMAP,roadmap,TODO,UPGRADING,UPGRADE*,MIGRATING,MIGRATION,PULL_REQUEST_TEMPLATE,pull_request_template}.*",
];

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
  async prepare({ options, repo }) {
    checkOptions(options, { code: textList, examples: flag });
    const codeGlobs = "code" in options ? [options.code].flat().map(String) : [];
    for (const glob of codeGlobs) {
      if ((await repo.list(glob)).length === 0) {
        throw new Error(`The option "code" names ${glob}, which holds no file.`);
      }
    }
  },
  payload: handWrittenPayload,
});
