import type { Env } from "../commands/options.js";

export async function setUpSandbox(_env: Env): Promise<void> {}
