/** The protocols that we speak with a model's endpoint: Chat Completions, Responses and Messages. The setting is `api`. */
export declare const PROTOCOLS: readonly ["chat", "responses", "messages"];
export type Protocol = (typeof PROTOCOLS)[number];
