"use strict";exports.id=5198,exports.ids=[5198],exports.modules={55198:(function(d,t,e){e.d(t,{guardAgainstStall:()=>o});var n=e(75919);const r=`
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
`;function o({hint:a,limit:i}={hint:30,limit:600}){const s=new Int32Array(new SharedArrayBuffer(4));setInterval(()=>Atomics.add(s,0,1),500).unref(),new n.Worker(r,{eval:!0,execArgv:[],workerData:{beats:s,hint:a,limit:i}}).on("error",()=>{}).unref()}})};
