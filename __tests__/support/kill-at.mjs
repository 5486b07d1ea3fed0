// Loaded into the product's process with --import. It counts the moments at which the outside world changes, notes each
// in the file KILL_LOG, and sends the process SIGKILL at number KILL_AT. A clock would nearly never hit the few
// milliseconds in which files are replaced.
import childProcess from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename } from "node:path";
import { isMainThread } from "node:worker_threads";

function watch() {
  const log = fs.openSync(process.env.KILL_LOG, "w");
  let count = 0;
  function moment(label, lastAct) {
    fs.writeSync(log, `${label}\n`);
    if (count++ !== Number(process.env.KILL_AT)) return;
    lastAct?.();
    process.kill(process.pid, "SIGKILL");
  }

  // The journal is written through a descriptor.
  const opened = new Map();
  const { openSync } = fs;
  fs.openSync = (path, ...rest) => {
    const descriptor = openSync(path, ...rest);
    opened.set(descriptor, path);
    return descriptor;
  };

  let inside = false;
  for (const name of ["writeFileSync", "appendFileSync", "renameSync", "linkSync", "rmSync"]) {
    const real = fs[name];
    fs[name] = (path, data, ...rest) => {
      const file = String(opened.get(path) ?? path);
      // Node builds some of these on others.
      if (inside || !file.startsWith(process.cwd())) return real(path, data, ...rest);
      inside = true;
      try {
        const label = `${name} ${basename(file)}`;
        if (name.includes("File"))
          moment(`half of ${label}`, () => real(path, data.slice(0, data.length >> 1), ...rest));
        const result = real(path, data, ...rest);
        moment(`after ${label}`);
        return result;
      } finally {
        inside = false;
      }
    };
  }

  const { spawn } = childProcess;
  childProcess.spawn = (program, args, options) => {
    const child = spawn(program, args, options);
    const label = `${program} ${args[0]}${args[0] === "push" ? ` ${args.at(-1).split(":")[1]}` : ""}`;
    moment(`during ${label}`);
    child.on("exit", () => moment(`after ${label}`));
    return child;
  };
  syncBuiltinESMExports();

  const route = ({ request }) => `${request.method} ${request.path.replace(/^\/repos\/[^/]+\/[^/]+|\?.*/g, "")}`;
  subscribe("undici:request:bodySent", (message) => moment(`during ${route(message)}`));
  subscribe("undici:request:headers", (message) => moment(`after ${route(message)}`));
}

if (isMainThread) watch();
