import { Worker } from "node:worker_threads";

// Ticks are counted in place of time, so that a laptop's sleep is no stall.
const GUARD = `
const { workerData: { beats, hint, limit } } = require("node:worker_threads");
const say = (text) => require("node:fs").writeSync(2, text + "\\n");
let [seen, silent] = [0, 0];
setInterval(() => {
  const now = Atomics.load(beats, 0);
  [seen, silent] = [now, now === seen ? silent + 1 : 0];
  if (silent === hint) say("Task code has not paused for " + hint + " seconds, so Ctrl-C has no effect. Nothing finished is lost by: kill -9 " + process.pid);
  if (silent < limit) return;
  try {
    say("Error: Task code has not paused for " + limit + " seconds, so the run is ended. Look for an endless loop or a slow regular expression, and run commands with exec. The next run delivers what was finished.");
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}, 1000);
`;

/** No timer, budget or signal handler runs while task code is in an endless loop, so another thread watches for one. */
export function guardAgainstStall({ hint, limit } = { hint: 30, limit: 600 }): void {
  const beats = new Int32Array(new SharedArrayBuffer(4));
  setInterval(() => Atomics.add(beats, 0, 1), 500).unref();
  const guard = new Worker(GUARD, { eval: true, execArgv: [], workerData: { beats, hint, limit } });
  // A run is better without the guard than not at all.
  guard.on("error", () => {}).unref();
}
