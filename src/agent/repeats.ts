import type { ToolCall } from "../api/agent-events.js";
import { UserError } from "../core/errors.js";
import { hashData } from "../core/hash.js";
import type { ToolResult } from "../model/conversation.js";

// These count turns in a row that brought nothing new. A call that succeeds may be waiting for something to change.
const WARN_AT = 2;
const MOST_WHILE_FAILING = 3;
const MOST = 8;
const WARNING = "[You have made this call before, with the same result. Do something else, or finish now.]";

/** Notices a model that goes round in circles, which would otherwise be paid for until its last turn. */
export class Repeats {
  private readonly seen = new Set<string>();
  private turnsInARow = 0;

  /** Takes in a turn's results. Gives a warning for the model, if one is due, and throws once warnings have not helped. */
  check(results: ReadonlyMap<ToolCall, ToolResult>): string | undefined {
    const keys = [...results].map(([{ name, input }, { text }]) => hashData([name, input ?? null, text]));
    this.turnsInARow = keys.length > 0 && keys.every((key) => this.seen.has(key)) ? this.turnsInARow + 1 : 0;
    for (const key of keys) this.seen.add(key);

    const isFailing = [...results.values()].every(({ isError }) => isError);
    if (this.turnsInARow >= (isFailing ? MOST_WHILE_FAILING : MOST)) {
      const names = [...new Set([...results.keys()].map(({ name }) => name))].join(", ");
      const calls = isFailing ? "a call that fails" : "a call";
      throw new UserError(`The model keeps repeating ${calls} (${names}). Try another model, or clearer instructions.`);
    }
    return this.turnsInARow >= WARN_AT ? WARNING : undefined;
  }
}
