import { parseArguments } from "./parse-arguments.js";

export async function main(args: string[]): Promise<void> {
  if (args.includes("--version")) {
    const { packageVersion } = await import("../runtime/installed-package.js");
    console.log(packageVersion());
    return;
  }
  const request = parseArguments(args);
  if (!request) return;
  // Everything else is loaded only now, so that help is instant.
  const { execute } = await import("./run-command.js");
  await execute(request, args.includes("--json"));
}
