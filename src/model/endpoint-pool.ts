import { Stopped } from "../core/errors.js";
import { lazy } from "../core/lazy.js";
import type { Redact } from "../core/redact.js";
import type { AgentSetup } from "../instance/agent-setup.js";
import type { Conversation, ConversationControls, Opening } from "./conversation.js";
import { Endpoint } from "./endpoint.js";
import { asksForFlex, LONGEST_FLEX_REQUEST } from "./flex-tier.js";
import { HttpConversation, type HttpModel } from "./http-conversation.js";
import { type EndpointSettings, secretHeaders } from "./providers.js";
import { createSender } from "./send-request.js";
import { contextWindowOf, pricingFor } from "./tokens-and-prices.js";

const DEFAULT_CONTEXT_WINDOW = 128_000;
const DEFAULT_STALL_SECONDS = 300;
/** In ms: about what it takes to load an SDK and send the first request. */
const TIME_TO_SEND = 200;

/** A run's endpoints. Tasks that use one server with the same credentials share an `Endpoint`. */
export class EndpointPool {
  private readonly endpoints = new Map<string, Endpoint>();
  private readonly pricings = new Map<string, HttpModel["pricing"]>();

  constructor(private readonly run: { env: NodeJS.ProcessEnv; redact: Redact; needsPrice: boolean }) {}

  async startConversation(
    settings: EndpointSettings,
    setup: AgentSetup,
    opening: Opening,
    controls: ConversationControls,
  ): Promise<Conversation> {
    const pricing = this.pricingOf(settings, setup.price);
    // OpenRouter states the cost in every reply.
    if (this.run.needsPrice && !(await pricing()) && settings.provider !== "openrouter") {
      throw new Stopped(
        `A cost budget is set, but the price of ${settings.model} is unknown. ` +
          "Give it in `agent.price`, or use a token budget instead.",
        true,
      );
    }
    const model: HttpModel = {
      settings,
      endpoint: this.endpointFor(settings),
      pricing,
      contextWindow: async () => setup.contextWindow ?? (await contextWindowOf(settings)) ?? DEFAULT_CONTEXT_WINDOW,
      stallSeconds: setup.stallTimeout ?? (asksForFlex(settings) ? LONGEST_FLEX_REQUEST / 1000 : DEFAULT_STALL_SECONDS),
      redact: this.run.redact,
    };
    return new HttpConversation(model, opening, controls);
  }

  /** The price catalogue takes long to load, so that is done while the first request waits for its reply. */
  private pricingOf(settings: EndpointSettings, price: AgentSetup["price"]): HttpModel["pricing"] {
    const key = JSON.stringify([settings.provider, settings.model, price]);
    const known = this.pricings.get(key);
    if (known) return known;
    const pricing = lazy(() => pricingFor(settings, price));
    this.pricings.set(key, pricing);
    // If this fails, the conversation gets the error.
    setTimeout(() => pricing().catch(() => {}), TIME_TO_SEND).unref();
    return pricing;
  }

  private endpointFor(settings: EndpointSettings): Endpoint {
    const key = JSON.stringify([settings.baseUrl, settings.apiKey, secretHeaders(settings.headers)]);
    const endpoint = this.endpoints.get(key) ?? new Endpoint(createSender(settings, this.run.env));
    this.endpoints.set(key, endpoint);
    return endpoint;
  }
}
