import type { Unit } from "../../api/task.js";
import type { DueReason } from "../../core/run-result.js";
import type { HookCache } from "../hooks/hook-cache.js";
import type { RunContext } from "../run-context.js";

/** One go at a due unit. */
export type Attempt = { run: RunContext; unit: Unit; reason: DueReason; cache: HookCache };
