/** The protocols that we speak with a model's endpoint: Chat Completions and Responses. The setting is called `api`. */
export const PROTOCOLS = ["chat", "responses"] as const;

export type Protocol = (typeof PROTOCOLS)[number];
