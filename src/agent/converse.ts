import type { AgentSetup, Converse, ModelChoice } from "../core/conversation.js";
import { EndpointError, Stopped, UserError } from "../core/errors.js";
import type { Secrets } from "../core/redact.js";
import type { Model } from "../model/dialogue.js";
import type { Pool } from "../model/pool.js";
import { resolveDestination, secretHeaders } from "../model/providers.js";

export type Models = { converseFor(setup: AgentSetup): Converse; close(): Promise<void> };

/**
 * One for the whole run, so that tasks on one endpoint share its client and its rate limiting.
 * Nothing is checked or loaded before the first conversation, since an idle run needs no model.
 */
export function openModels(options: {
  choice: ModelChoice;
  secrets: Secrets;
  needsPrice: boolean;
  /** An absolute directory in which to save each conversation. */
  transcripts?: string;
  /** The top of the checkout. */
  top: string;
  env: Record<string, string | undefined>;
}): Models {
  const { choice, secrets, needsPrice, env } = options;
  const { redact } = secrets;
  secrets.add(choice.apiKey);
  let pool: Promise<Pool> | undefined;

  async function openModel(setup: AgentSetup): Promise<Model> {
    const destination = resolveDestination(choice, setup);
    pool ??= import("../model/pool.js").then(({ Pool }) => new Pool({ env, redact, needsPrice }));
    return (await pool).model(destination, setup.price);
  }

  return {
    async close() {},
    converseFor(setup) {
      for (const secret of [setup.apiKey, ...secretHeaders(setup.headers)]) secrets.add(secret);
      let opened: Promise<Model> | undefined;

      return async (request, context) => {
        try {
          context.signal.throwIfAborted();
          opened ??= openModel(setup);
          const model = await opened;
          const { runConversation } = await import("./loop.js");
          return await runConversation(model, setup, request, context);
        } catch (error) {
          context.signal.throwIfAborted();
          if (error instanceof UserError || error instanceof EndpointError || error instanceof Stopped) {
            error.message = redact(error.message);
          }
          throw error;
        }
      };
    },
  };
}
