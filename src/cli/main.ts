import { parseArguments } from "./program.js";

export async function main(args: string[]): Promise<void> {
  const request = parseArguments(args);
  // Everything else is loaded only now, so that help is instant.
  if (request) await (await import("./execute.js")).execute(request, args.includes("--json"));
}
