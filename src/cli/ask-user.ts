import { createInterface } from "node:readline/promises";
import type { TerminalUser } from "../commands/init/ask-choices.js";
import { UserError } from "../core/errors.js";
import { forLog } from "../report/escape.js";
import { painterFor } from "./terminal.js";

/** Calls `use` with a way to ask questions, or with none if nobody is at a terminal to answer. */
export async function withTerminalUser<T>(mayAsk: boolean, use: (user?: TerminalUser) => Promise<T>): Promise<T> {
  const { stdin, stderr, env } = process;
  if (!mayAsk || !stdin.isTTY || !stderr.isTTY || env.CI) return use();
  const paint = painterFor(stderr);
  const terminal = createInterface({ input: stdin, output: stderr });
  // Reading by lines keeps answers that were typed or pasted ahead, and ends on Ctrl-C or Ctrl-D.
  const lines = terminal[Symbol.asyncIterator]();
  let asked = false;
  try {
    return await use({
      say: (text) => stderr.write(`${forLog(text)}\n`),
      async ask(question, suggestion) {
        asked = true;
        terminal.setPrompt(`${paint("bold", question)}${suggestion && paint("dim", ` [${suggestion}]`)}: `);
        terminal.prompt();
        const { done, value } = await lines.next();
        if (done) throw new UserError("Stopped. Nothing was written.");
        return value.trim() || suggestion;
      },
    });
  } finally {
    terminal.close();
    if (asked) stderr.write("\n");
  }
}
