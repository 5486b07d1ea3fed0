import { defineTool, z } from "../../index.js";

/** A migration ends by deleting the old code, which neither `edit` nor `write` can do. */
export const removeTool = defineTool({
  name: "remove",
  description: "Deletes one file.",
  parameters: z.object({ path: z.string() }),
  readOnly: false,
  async execute({ path }, { repo }) {
    if (!(await repo.exists(path))) throw new Error(`${path} does not exist.`);
    await repo.remove(path);
    return `Removed ${path}.`;
  },
});
