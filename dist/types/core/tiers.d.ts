/** How a provider serves requests. `flex` is slower, and half the price. */
export declare const TIERS: readonly ["default", "flex"];
export type Tier = (typeof TIERS)[number];
