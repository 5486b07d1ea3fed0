import type { Price } from "../../api/agent.js";
import type { RequestMeter } from "../../core/usage.js";
import type { JsonObject } from "../../model/loose-json.js";
import { NO_TOKENS, pricingFor, reportedTokens } from "../../model/tokens-and-prices.js";

/**
 * Meters the requests that `claude` makes. It states their cost only at the end, when a budget could no longer act,
 * so each is priced from the catalogue as it comes, and the total is corrected afterwards.
 */
export class UsageCounter {
  /** Whether a request has been counted since `claude` last stated its total. */
  awaitsTotal = false;
  private recordedCost = 0;
  private hasUnknownPrice = false;

  constructor(
    private readonly meter: RequestMeter,
    private readonly taskPrice: Price | undefined,
  ) {}

  async countRequest(model: string, usage: JsonObject): Promise<void> {
    const tokens = reportedTokens({ usage }) ?? NO_TOKENS;
    const { input, cached, output } = tokens;
    const pricing = await pricingFor({ model, provider: "anthropic" }, this.taskPrice);
    const cost = pricing?.(tokens) ?? null;
    if (cost === null) this.hasUnknownPrice = true;
    else this.recordedCost += cost;
    this.awaitsTotal = true;
    this.meter.record({
      requests: 1,
      tokens: input + output,
      cost: cost ?? 0,
      inputTokens: input,
      cachedTokens: cached,
    });
  }

  countRefusedRequest(): void {
    this.meter.record({ requests: 1, tokens: 0, cost: 0 });
  }

  /** `total` is `claude`'s figure for the whole conversation. It is at list prices, so a task's own price wins. */
  correctToTotal(total: unknown): void {
    if (!this.awaitsTotal || typeof total !== "number") return;
    if (!this.taskPrice) this.meter.record({ requests: 0, tokens: 0, cost: total - this.recordedCost });
    this.recordedCost = total;
    this.hasUnknownPrice = false;
    this.awaitsTotal = false;
  }

  /** Records the cost as unknown if a request had no price and no total came after it. */
  finish(): void {
    if (this.hasUnknownPrice) this.meter.record({ requests: 0, tokens: 0, cost: null });
  }
}
