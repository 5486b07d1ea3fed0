import { setTimeout as sleep } from "node:timers/promises";
import type { ModelRequest, Script } from "./model.js";

/** One block of a prompt. `isMarked` means that the request writes the prompt up to its end to the cache. */
type Block = { text: string; isMarked: boolean };

const WRITE_PRICE = 1.25;
const READ_PRICE = 0.1;
const MOST_MARKS = 4;
/** How many blocks before a mark Claude looks for an entry. OpenAI has no such limit. */
const CLAUDE_LOOKS_BACK = 20;

/**
 * Bills a script's requests by the cache rules that Anthropic, OpenRouter and OpenAI document, at 4 bytes a token. Only
 * a marked prefix of at least `shortestPrefix` tokens is written, and it can be read once the reply has begun.
 */
export function withPromptCache(script: Script, shortestPrefix: number) {
  const entries = new Set<string>();
  const bill = { listed: 0, read: 0, written: 0 };

  const billed: Script = async (request) => {
    const blocks = blocksOf(request);
    const prefixTo = (index: number) => blocks.slice(0, index + 1).reduce((all, { text }) => all + text, "");
    const tokensTo = (index: number) => Math.ceil(Buffer.byteLength(prefixTo(index)) / 4);
    const allMarks = [...blocks.keys()].filter((index) => blocks[index].isMarked);
    if (allMarks.length > MOST_MARKS) throw new Error(`A request has ${allMarks.length} cache marks.`);
    const marks = allMarks.filter((index) => tokensTo(index) >= shortestPrefix);

    const reach = request.body.input ? Number.POSITIVE_INFINITY : CLAUDE_LOOKS_BACK;
    const isInReach = (index: number) => marks.some((mark) => mark >= index && mark - index < reach);
    const read = tokensTo(blocks.findLastIndex((_, index) => isInReach(index) && entries.has(prefixTo(index))));
    const input = { total: tokensTo(blocks.length - 1), read, written: tokensTo(marks.at(-1) ?? -1) - read };
    bill.listed += input.total;
    bill.read += input.read;
    bill.written += input.written;

    // Requests that are sent together arrive before the first of them is answered.
    await sleep(input.written > 0 ? 100 : 0);
    const reply = await script(request);
    for (const mark of marks) entries.add(prefixTo(mark));
    return { ...reply, input };
  };

  /** What the input has cost, where 1 is the list price. */
  const priceOfInput = () =>
    (bill.listed + bill.written * (WRITE_PRICE - 1) - bill.read * (1 - READ_PRICE)) / bill.listed;
  return { script: billed, bill, priceOfInput };
}

function blocksOf({ body }: ModelRequest): Block[] {
  const system = { role: "system", content: body.system ?? body.instructions ?? [] };
  const blocks = [...(body.tools ?? []), ...[system, ...(body.messages ?? body.input)].flatMap(partsOf)].map(
    ({ cache_control, prompt_cache_breakpoint, ...block }) => ({
      text: JSON.stringify(block),
      isMarked: Boolean(cache_control ?? prompt_cache_breakpoint),
    }),
  );
  const marksItsEnd = body.input ? body.prompt_cache_options?.mode !== "explicit" : body.cache_control;
  if (marksItsEnd) blocks.at(-1).isMarked = true;
  return blocks;
}

function partsOf(message) {
  return Array.isArray(message.content) ? message.content : [message];
}
