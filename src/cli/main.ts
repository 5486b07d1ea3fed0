import { parseArguments } from "./parse-arguments.js";

export async function main(args: string[]): Promise<void> {
  if (args.includes("--version"))
    return console.log((await import("../runtime/installed-package.js")).packageVersion());
  const request = parseArguments(args);
  // Everything else is loaded only now, so that help is instant.
  if (request) await (await import("./run-command.js")).execute(request, args.includes("--json"));
}
