import { Stopped } from "../core/errors.js";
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

/** A run's endpoints. Tasks that use one server with the same credentials share an `Endpoint`. */
export class EndpointPool {
  private readonly endpoints = new Map<string, Endpoint>();

  constructor(private readonly run: { env: NodeJS.ProcessEnv; redact: Redact; needsPrice: boolean }) {}

  async startConversation(
    settings: EndpointSettings,
    setup: AgentSetup,
    opening: Opening,
    controls: ConversationControls,
  ): Promise<Conversation> {
    const pricing = await pricingFor(settings, setup.price);
    // OpenRouter states the cost in every reply.
    if (this.run.needsPrice && !pricing && settings.provider !== "openrouter") {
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

  private endpointFor(settings: EndpointSettings): Endpoint {
    const key = JSON.stringify([settings.baseUrl, settings.apiKey, secretHeaders(settings.headers)]);
    const endpoint = this.endpoints.get(key) ?? new Endpoint(createSender(settings, this.run.env));
    this.endpoints.set(key, endpoint);
    return endpoint;
  }
}
