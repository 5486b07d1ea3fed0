import type { Tokens } from "./tokens-and-prices.js";

/** A text that we added to the history. Only a tool's result can be replaced. */
type Entry = { text: string; turn: number; replace?: (text: string) => void };

const NOTE = "[This result was removed to make room. Call the tool again if you still need it.]";
const SHORTEST_WORTH_SHEDDING = 500;
// Prose takes about 4, but code and tool output take fewer.
const BYTES_PER_TOKEN = 3;
// Shedding spoils the provider's cache of the history, so it is done seldom, and much goes at once.
const SHED_ABOVE = 0.8;
const SHED_DOWN_TO = 0.5;

/** Estimates how full the model's context is, and sheds old tool results: it replaces each with a short note. */
export class ContextUsage {
  /** The estimated size of the next request. */
  tokens = 0;
  private readonly entries: Entry[] = [];
  private turn = 0;

  /** What we have added since the opening, as it stands now. */
  addedTexts(): string[] {
    return this.entries.map(({ text }) => text);
  }

  add(text: string, replace?: Entry["replace"]): void {
    this.entries.push({ text, turn: this.turn, replace });
    this.tokens += tokensIn(text);
  }

  noteReply({ input, output }: Tokens): void {
    this.tokens = input + output;
    this.turn++;
  }

  get canShed(): boolean {
    return this.sheddable().length > 0;
  }

  /** Sheds the oldest results, if the next request comes near this many tokens. Returns how many it shed. */
  shedToFit(contextWindow: number): number {
    if (this.tokens <= contextWindow * SHED_ABOVE) return 0;
    let shed = 0;
    for (const entry of this.sheddable()) {
      if (this.tokens <= contextWindow * SHED_DOWN_TO) break;
      this.tokens -= tokensIn(entry.text) - tokensIn(NOTE);
      entry.text = NOTE;
      entry.replace?.(NOTE);
      shed++;
    }
    return shed;
  }

  // The latest results stay, since the model has not read them yet.
  private sheddable(): Entry[] {
    return this.entries.filter(
      ({ text, turn, replace }) => replace && turn < this.turn && text.length > SHORTEST_WORTH_SHEDDING,
    );
  }
}

function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}
