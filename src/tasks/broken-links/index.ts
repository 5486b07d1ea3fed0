import { posix } from "node:path";
import { defineTask } from "../../index.js";
import { readUnit } from "../read-unit.js";
import { judgePage, repairPage } from "./findings.js";
import { anyCase } from "./globs.js";
import { MARKDOWN_EXTENSIONS } from "./page/markdown.js";
import { LARGEST_PAGE, Pages } from "./page/pages.js";
import { NameIndex } from "./repair/names.js";

export default defineTask({
  id: "broken-links",
  title: "Broken links",
  rules: {
    BROKEN_LINK: "A link or image points to a file or folder that is not in the repository.",
    BROKEN_ANCHOR: "A link points to a heading or anchor that its page does not have.",
  },
  include: `**/*.{${MARKDOWN_EXTENSIONS.map(anyCase).join(",")}}`,
  exclude: "**/node_modules/**",
  writes: "$UNIT",
  maxUnits: Infinity,
  prepare: () => ({ pages: new Pages(), names: new NameIndex() }),
  // The default payload would skip a long page, and the engine would search its text again for each repeated link.
  payload: ({ unit }) => unit.path,
  judge: async ({ repo, shared, unit }) =>
    judgePage(repo.top, shared, posix.join(repo.root, unit.path), await readUnit(repo, unit.path, LARGEST_PAGE)),
  async fix({ repo, shared, unit, findings }) {
    const page = shared.pages.of(posix.join(repo.root, unit.path), await repo.read(unit.path));
    const repaired = repairPage(page, findings);
    if (repaired !== page.text) await repo.write(unit.path, repaired);
  },
});
