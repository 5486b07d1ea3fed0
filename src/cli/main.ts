import { parseArguments } from "./program.js";

export async function main(args: string[]): Promise<void> {
  if (args.includes("--version")) return console.log((await import("../commands/package-top.js")).packageVersion());
  const request = parseArguments(args);
  // Everything else is loaded only now, so that help is instant.
  if (request) await (await import("./execute.js")).execute(request, args.includes("--json"));
}
