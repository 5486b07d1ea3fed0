import type { Settings } from "../index.js";

/** A task with its own `fix` has no limits unless it sets them, and here a model still does the work. */
export const MODEL_LIMITS: Settings = { maxFixFiles: 20, maxFixLines: 600, maxFixShrink: 0.5, repairs: 1 };
