import { defineTask } from "../../index.js";
import { checkOptions, textList } from "../check-options.js";
import { checkCodeOption, codeGlobs } from "../code-option.js";
import { NOT_OURS, PROSE, RECORDS, without } from "../file-kinds.js";
import { BOOKMARK } from "./bookmark.js";
import { Code } from "./code.js";
import { fixCommit } from "./fix.js";
import { INSTRUCTIONS } from "./instructions.js";
import { type CommitFinding, judgeCommit } from "./judge.js";
import { proveAdditions } from "./prove.js";
import { type CommitUnit, listUnits } from "./units.js";

export default defineTask<Record<string, unknown>, Code, CommitUnit, unknown, CommitFinding>({
  id: "docs-update",
  title: "Docs for what is new",
  rules: {
    UNDOCUMENTED: "A commit gave users something new, and no page tells them of it.",
    GONE_AGAIN: "The code has lost a name whose documentation is not merged yet.",
  },
  include: PROSE,
  writes: [PROSE, ...without(NOT_OURS, RECORDS)],
  addOnly: true,
  // A task with its own `fix` has no limits or repairs unless it sets them, and here a model still does the work.
  maxFixFiles: 6,
  maxFixLines: 120,
  repairs: 1,
  maxPending: 20,
  // Each commit has to see what was added for the others, or two would document the same thing.
  concurrency: 1,
  // The model only says what to add and where, so it needs no tool that writes.
  agent: { instructions: INSTRUCTIONS, fixTools: ["read", "grep", "find", "ls"] },
  findCheckouts: ({ options }) => codeGlobs(options),
  async prepare(input) {
    checkOptions(input.options, { code: textList });
    await checkCodeOption(input);
    return Code.open(input);
  },
  scope: listUnits,
  contentHash: ({ unit }) => unit.hash,
  // The judge reads the commit itself. This only tells a dry run that the bookmark costs nothing.
  payload: ({ unit }) => (unit.key === BOOKMARK ? "" : unit),
  judge: judgeCommit,
  fix: fixCommit,
  proveFix: proveAdditions,
});
