import { overview } from "./cli/help.js";

// The runner starts an action with no arguments, and with every input, even an empty one, as a variable. A `run` step
// that calls the command has no such variables.
const isAction =
  process.argv.length === 2 &&
  Object.keys(process.env).some((name) => /^INPUT_(COMMAND|GITHUB-TOKEN|PUBLISH|TASKS)$/.test(name));

if (isAction) await (await import("./action/main.js")).main();
else if (process.argv.slice(2).join(" ") === "--help") process.stdout.write(overview());
else await (await import("./cli/main.js")).main(process.argv.slice(2));
