/** How a provider serves requests. `flex` is slower, and half the price. */
export const TIERS = ["default", "flex"] as const;

export type Tier = (typeof TIERS)[number];
