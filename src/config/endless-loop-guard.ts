import { Worker } from "node:worker_threads";

// The worker's code. It counts its own ticks instead of reading the clock, so that a laptop's sleep is not taken for a stall.
const GUARD = `
const { workerData: { beats, hint, limit } } = require("node:worker_threads");
const say = (text) => require("node:fs").writeSync(2, text + "\\n");
let lastBeat = 0;
let silentSeconds = 0;
setInterval(() => {
  const beat = Atomics.load(beats, 0);
  silentSeconds = beat === lastBeat ? silentSeconds + 1 : 0;
  lastBeat = beat;
  if (silentSeconds === hint) say("Task code has not paused for " + hint + " seconds, so Ctrl-C has no effect. Nothing finished is lost by: kill -9 " + process.pid);
  if (silentSeconds < limit) return;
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
  // If the thread cannot start, the run goes on unguarded.
  guard.on("error", () => {}).unref();
}
