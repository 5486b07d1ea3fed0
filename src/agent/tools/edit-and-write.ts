import { z } from "zod";
import { readWhole } from "./read.js";
import { replaceOnce, rewrite } from "./replace-text.js";
import { CallError, pathArgument, tool } from "./tool.js";

export const edit = tool({
  name: "edit",
  description: "Replaces one piece of text in a file. Make several calls in one reply for several changes.",
  parameters: z.object({
    path: pathArgument,
    oldText: z.string().min(1).describe("Copied exactly from the file, where it must occur only once."),
    newText: z.string(),
  }),
  readOnly: false,
  async run({ path, oldText, newText }, reach) {
    const before = await readWhole(path, reach);
    const result = replaceOnce(before, oldText, newText);
    switch (result.kind) {
      case "missing":
        throw new CallError(`oldText is not in ${path}. Copy it exactly, with its white space.`);
      case "repeated":
        throw new CallError(`oldText occurs more than once in ${path}. Add neighbouring text until it occurs once.`);
      case "replaced":
        if (result.text === before) throw new CallError("newText is the same as oldText, so nothing changed.");
        await reach.files.write(path, result.text);
        return `Edited ${path}.`;
    }
  },
});

export const write = tool({
  name: "write",
  description: "Creates a file, or replaces all of its text. For a change to a file, prefer edit.",
  parameters: z.object({ path: pathArgument, content: z.string() }),
  readOnly: false,
  async run({ path, content }, reach) {
    const text = reach.files.exists(path) ? rewrite(await readWhole(path, reach), content) : content;
    await reach.files.write(path, text);
    return `Wrote ${path}.`;
  },
});
