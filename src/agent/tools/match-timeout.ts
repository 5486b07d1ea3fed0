import { Script } from "node:vm";
import { isRecord } from "../../core/is-record.js";
import { CallError } from "./tool.js";

const TIMEOUT = 3000;
const script = new Script("work()");

/** Runs matching that a model's pattern could keep busy for hours. No timer can interrupt it, but `vm` can. */
export function withMatchTimeout<T>(work: () => T, timeoutMessage: string): T {
  try {
    return script.runInNewContext({ work }, { timeout: TIMEOUT });
  } catch (error) {
    // The error is of the new context, so it is no instance of our `Error`.
    throw isRecord(error) && error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? new CallError(timeoutMessage) : error;
  }
}
