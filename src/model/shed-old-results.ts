import type { Tokens } from "./tokens-and-prices.js";

/** A text that we added to the history. Only a tool's result can be replaced. */
type Entry = { text: string; turn: number; replace?: (text: string) => void };

const NOTE = "[This result was removed to make room. Call the tool again if you still need it.]";
const SMALLEST_SHED = 500;
// Fewer than prose takes, since code and tool output take more tokens.
const BYTES_A_TOKEN = 3;
// Shedding spoils the provider's cache of the history, so it is done seldom, and much goes at once.
const [SHED_ABOVE, SHED_DOWN_TO] = [0.8, 0.5];

/** Keeps count of how full a conversation is, and takes old tool output out of it. */
export class Load {
  /** What the next request is thought to hold. */
  tokens = 0;
  private readonly entries: Entry[] = [];
  private turn = 0;

  /** What we have added since the opening, as it stands now. */
  texts(): string[] {
    return this.entries.map(({ text }) => text);
  }

  add(text: string, replace?: Entry["replace"]): void {
    this.entries.push({ text, turn: this.turn, replace });
    this.tokens += tokensIn(text);
  }

  answered({ input, output }: Tokens): void {
    this.tokens = input + output;
    this.turn++;
  }

  get canShed(): boolean {
    return this.old().length > 0;
  }

  /** Sheds the oldest results, if the next request comes near this many tokens. Returns how many went. */
  fitInto(window: number): number {
    if (this.tokens <= window * SHED_ABOVE) return 0;
    let shed = 0;
    for (const entry of this.old()) {
      if (this.tokens <= window * SHED_DOWN_TO) break;
      this.tokens -= tokensIn(entry.text) - tokensIn(NOTE);
      entry.text = NOTE;
      entry.replace?.(NOTE);
      shed++;
    }
    return shed;
  }

  // The latest results stay, since the model has not read them yet.
  private old(): Entry[] {
    return this.entries.filter(({ text, turn, replace }) => replace && turn < this.turn && text.length > SMALLEST_SHED);
  }
}

function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_A_TOKEN);
}
