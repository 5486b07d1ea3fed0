import { z } from "zod";
import { readFileWithinLimit } from "./read.js";
import { replaceOnce, rewrite } from "./replace-text.js";
import { builtInTool, CallError, pathArgument } from "./tool.js";

export const edit = builtInTool({
  name: "edit",
  description: "Replaces one piece of text in a file. Make several calls in one reply for several changes.",
  parameters: z.object({
    path: pathArgument,
    oldText: z.string().min(1).describe("Copied exactly from the file, where it must occur only once."),
    newText: z.string(),
  }),
  readOnly: false,
  async run({ path, oldText, newText }, context) {
    const before = await readFileWithinLimit(path, context);
    const result = replaceOnce(before, oldText, newText);
    switch (result.kind) {
      case "missing":
        throw new CallError(`oldText is not in ${path}. Copy it exactly, with its white space.`);
      case "repeated":
        throw new CallError(`oldText occurs more than once in ${path}. Add neighbouring text until it occurs once.`);
      case "replaced":
        if (result.text === before) throw new CallError("newText is the same as oldText, so nothing changed.");
        await context.files.write(path, result.text);
        return `Edited ${path}.`;
    }
  },
});

export const write = builtInTool({
  name: "write",
  description: "Creates a file, or replaces all of its text. For a change to a file, prefer edit.",
  parameters: z.object({ path: pathArgument, content: z.string() }),
  readOnly: false,
  async run({ path, content }, context) {
    const text = context.files.exists(path) ? rewrite(await readFileWithinLimit(path, context), content) : content;
    await context.files.write(path, text);
    return `Wrote ${path}.`;
  },
});
