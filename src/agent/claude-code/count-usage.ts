import type { Price } from "../../api/agent.js";
import type { Meter } from "../../core/usage.js";
import { tariffFor } from "../../model/tokens-and-prices.js";

/**
 * Meters the requests that `claude` makes. It states their cost only at the end, when a budget could no longer act,
 * so each is priced from the catalogue as it comes, and the total is put right afterwards.
 */
export class Spending {
  private charged = 0;
  private unpriced = false;
  /** Whether the program's own figure covers every request so far. */
  settled = true;

  constructor(
    private readonly meter: Meter,
    private readonly price: Price | undefined,
  ) {}

  async request(model: string, usage: Record<string, unknown>): Promise<void> {
    const count = (name: string): number => Number(usage[name]) || 0;
    const [cached, cacheWritten] = [count("cache_read_input_tokens"), count("cache_creation_input_tokens")];
    const input = count("input_tokens") + cached + cacheWritten;
    const tokens = { input, cached, cacheWritten, output: count("output_tokens") };
    const cost = (await tariffFor({ model, provider: "anthropic" }, this.price))?.(tokens) ?? null;
    this.charged += cost ?? 0;
    this.unpriced ||= cost === null;
    this.settled = false;
    this.meter.record({ requests: 1, tokens: input + tokens.output, cost: cost ?? 0 });
  }

  refusedRequest(): void {
    this.meter.record({ requests: 1, tokens: 0, cost: 0 });
  }

  /** `total` is the program's figure for the whole conversation, at list prices, which a task's own price replaces. */
  settle(total: unknown): void {
    if (this.settled || typeof total !== "number") return;
    if (!this.price) this.meter.record({ requests: 0, tokens: 0, cost: total - this.charged });
    this.charged = total;
    this.unpriced = false;
    this.settled = true;
  }

  end(): void {
    if (this.unpriced) this.meter.record({ requests: 0, tokens: 0, cost: null });
  }
}
