/** The protocols that we speak with a model's endpoint: Chat Completions, Responses and Messages. The setting is `api`. */
export const PROTOCOLS = ["chat", "responses", "messages"] as const;

export type Protocol = (typeof PROTOCOLS)[number];
