import { z } from "zod";
import { plainPath } from "../../core/paths.js";
import { replaceOnce, rewrite } from "./line-ends.js";
import { readWhole } from "./read.js";
import { tool } from "./tool.js";

export const edit = tool({
  name: "edit",
  description: "Replaces one piece of text in a file. Make several calls in one reply for several changes.",
  parameters: z.object({
    path: z.string(),
    oldText: z.string().min(1).describe("Copied exactly from the file, where it must occur only once."),
    newText: z.string(),
  }),
  async run({ path, oldText, newText }, reach) {
    const plain = plainPath(path);
    const before = await readWhole(plain, reach);
    const result = replaceOnce(before, oldText, newText);
    switch (result.kind) {
      case "missing":
        return `Error: oldText is not in ${path}. Copy it exactly, with its white space.`;
      case "repeated":
        return `Error: oldText occurs more than once in ${path}. Add neighbouring text until it occurs once.`;
      case "replaced":
        if (result.text === before) return "Error: newText is the same as oldText, so nothing changed.";
        await reach.files.write(plain, result.text);
        return `Edited ${path}.`;
    }
  },
});

export const write = tool({
  name: "write",
  description: "Creates a file, or replaces all of its text. For a change to a file, prefer edit.",
  parameters: z.object({ path: z.string(), content: z.string() }),
  async run({ path, content }, reach) {
    const plain = plainPath(path);
    const text = reach.files.exists(plain) ? rewrite(await readWhole(plain, reach), content) : content;
    await reach.files.write(plain, text);
    return `Wrote ${path}.`;
  },
});
