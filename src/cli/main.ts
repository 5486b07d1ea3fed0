import type { Request } from "./parse-arguments.js";

export async function main(args: string[]): Promise<void> {
  if (args.includes("--version")) {
    const { packageVersion } = await import("../runtime/installed-package.js");
    console.log(packageVersion());
    return;
  }
  const request = plainRun(args) ?? (await import("./parse-arguments.js")).parseArguments(args);
  if (!request) return;
  // Everything else is loaded only now, so that help is instant.
  const { execute } = await import("./run-command.js");
  await execute(request, args.includes("--json"));
}

/** The commonest use has no options, and need not wait for their parser to load. */
function plainRun(args: string[]): Request | undefined {
  const flags = args[0] === "run" ? args.slice(1) : args;
  if (!flags.every((flag) => flag === "--json")) return undefined;
  return { command: "run", operands: [], flags: flags.length > 0 ? { json: true } : {} };
}
