import type { Price } from "../core/agent.js";
import { Stopped } from "../core/errors.js";
import type { Redact } from "../core/redact.js";
import { openClient } from "./client.js";
import type { Model } from "./dialogue.js";
import { Endpoint } from "./endpoint.js";
import { type Destination, secretHeaders } from "./providers.js";
import type { Environment } from "./proxy.js";
import { tariffFor } from "./usage.js";

/** A run's endpoints. Tasks that use one server with the same credentials share an `Endpoint`. */
export class Pool {
  private readonly endpoints = new Map<string, Endpoint>();

  constructor(private readonly run: { env: Environment; redact: Redact; needsPrice: boolean }) {}

  async model(destination: Destination, price: Price | undefined): Promise<Model> {
    const { env, redact, needsPrice } = this.run;
    const tariff = await tariffFor(destination, price);
    // OpenRouter states the cost in every reply.
    if (needsPrice && !tariff && destination.provider !== "openrouter") {
      throw new Stopped(
        `A cost budget is set, but the price of ${destination.model} is unknown. ` +
          "Give it in `agent.price`, or use a token budget instead.",
        true,
      );
    }
    const key = JSON.stringify([destination.baseUrl, destination.apiKey, secretHeaders(destination.headers)]);
    const endpoint = this.endpoints.get(key) ?? new Endpoint(openClient(destination, env));
    this.endpoints.set(key, endpoint);
    return { destination, endpoint, tariff, redact };
  }
}
