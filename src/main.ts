import { overview } from "./cli/help.js";

// The runner starts an action with no arguments, and with every input, even an empty one, as a variable. A `run` step
// that calls the command has no such variables.
const isAction =
  process.argv.length === 2 &&
  Object.keys(process.env).some((name) => /^INPUT_(COMMAND|GITHUB-TOKEN|PUBLISH|TASKS)$/.test(name));

async function start(args: string[]): Promise<void> {
  if (isAction) await (await import("./action/main.js")).main();
  else if (args.join(" ") === "--help") process.stdout.write(overview());
  else await (await import("./cli/main.js")).main(args);
}

// The bundle is CommonJS, which cannot await at the top. An error still ends the process.
void start(process.argv.slice(2));
