import { Stopped } from "../core/errors.js";
import type { Redact } from "../core/redact.js";
import type { AgentSetup } from "../instance/agent-setup.js";
import { Endpoint } from "./endpoint.js";
import { HttpDialogue } from "./http-conversation.js";
import type { Dialogue, Opening, Oversight } from "./protocol.js";
import { type EndpointSettings, secretHeaders } from "./providers.js";
import type { Environment } from "./proxy.js";
import { openClient } from "./send-request.js";
import { tariffFor, windowOf } from "./tokens-and-prices.js";

const USUAL_WINDOW = 128_000;
const STALL_SECONDS = 300;

/** A run's endpoints. Tasks that use one server with the same credentials share an `Endpoint`. */
export class Pool {
  private readonly endpoints = new Map<string, Endpoint>();

  constructor(private readonly run: { env: Environment; redact: Redact; needsPrice: boolean }) {}

  async dialogue(
    destination: EndpointSettings,
    setup: AgentSetup,
    opening: Opening,
    oversight: Oversight,
  ): Promise<Dialogue> {
    const { env, redact, needsPrice } = this.run;
    const tariff = await tariffFor(destination, setup.price);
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
    const window = async (): Promise<number> => setup.contextWindow ?? (await windowOf(destination)) ?? USUAL_WINDOW;
    const stallSeconds = setup.stallTimeout ?? STALL_SECONDS;
    return new HttpDialogue({ destination, endpoint, tariff, window, stallSeconds, redact }, opening, oversight);
  }
}
