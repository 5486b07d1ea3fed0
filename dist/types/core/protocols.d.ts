/** The protocols that we speak with a model's endpoint: Chat Completions and Responses. The setting is called `api`. */
export declare const PROTOCOLS: readonly ["chat", "responses"];
export type Protocol = (typeof PROTOCOLS)[number];
