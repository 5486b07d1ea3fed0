import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { calls, type ModelRequest, type Script, say } from "./model.js";
import { type Files, Repo, type RunOptions, scratchFolder } from "./repo.js";
import { about, proofreader } from "./spelling.js";

/** The two ways in which commands run, each with its flags. */
export const MODES: [string, string[]][] = [
  ["in the sandbox", []],
  ["with no sandbox", ["--sandbox", "none"]],
];

/** A task in code that needs no model: it corrects "teh" in `docs/`. `more` is source that adds to it or replaces. */
export function codeTask(more = "") {
  return {
    "ai-tasks/tasks/spelling/index.mjs": `import * as fs from "node:fs";
const base = {
  id: "spelling", title: "Spelling", ruleIds: ["TYPO"], include: ["docs/*.md"], writes: ["docs/**"],
  judge: ({ payload }) => payload.content.includes("teh") ? [{ ruleId: "TYPO", quote: "teh", detail: "A typo." }] : [],
  fix: async ({ repo, unit }) => repo.write(unit.path, (await repo.read(unit.path)).replace("teh", "the")),
};
const tell = (value) => console.log("TOLD " + JSON.stringify(value));
export default { ...base, ${more} };
`,
  };
}

/** What a `codeTask` passed to `tell`. */
export function told({ stderr, stdout }: { stderr: string; stdout: string }) {
  return [...`${stderr}${stdout}`.matchAll(/^TOLD (.*)$/gm)].map(([, json]) => JSON.parse(json));
}

/** Runs shell scripts through `exec`, and gives what each printed, by its name. */
export async function printed(
  repo: Repo,
  scripts: Record<string, string>,
  options: RunOptions & { sandbox?: object } = {},
) {
  repo.write(
    codeTask(`sandbox: ${JSON.stringify(options.sandbox ?? {})}, async prepare({ exec }) {
      for (const [name, script] of ${JSON.stringify(Object.entries(scripts))})
        tell([name, (await exec("sh", ["-c", "exec 2>&1; " + script + "; exit 0"])).output.trim()]);
    }`),
  );
  const run = await repo.run(options);
  if (run.problems.length > 0) throw new Error(run.problems.join("\n"));
  return Object.fromEntries(told(run));
}

/** A model that judges like the proofreader, and makes these calls for each fix. */
export function fixesWith(made: (unit: string, request: ModelRequest) => [string, unknown][]): Script {
  const judge = proofreader();
  return (request) => {
    const { phase, unit } = about(request);
    if (phase === "judge") return judge(request);
    return request.turn > 0 ? say("Done.") : calls(...made(unit, request));
  };
}

/** A folder outside any repository. A file that starts with `#!` is executable. */
export function folderWith(files: Files) {
  const folder = new Repo(scratchFolder());
  writePrograms(folder, files);
  return folder;
}

export function writePrograms(folder: Repo, files: Files) {
  folder.write(files);
  for (const [name, content] of Object.entries(files)) {
    if (String(content).startsWith("#!")) chmodSync(join(folder.path, name), 0o755);
  }
}

export function link(folder: Repo, links: Record<string, string>) {
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(join(folder.path, name)), { recursive: true });
    symlinkSync(target, join(folder.path, name));
  }
}

/** A server on a loopback port, or on a socket, that counts who reached it. `knock` is a shell command that tries to. */
export async function startListener(path?: string) {
  const seen = { connections: 0 };
  const server = createServer((socket) => {
    seen.connections++;
    socket.on("error", () => {}).end();
  });
  await new Promise<void>((resolve) => server.listen(path ? { path } : { port: 0, host: "127.0.0.1" }, resolve));
  onTestFinished(() => void server.close());
  const address = server.address();
  const to = JSON.stringify(typeof address === "string" ? { path } : { port: address?.port, host: "127.0.0.1" });
  const script = `require("net").connect(${to}).on("end", () => console.log("reached")).on("error", (e) => console.log(e.code)).resume()`;
  return { seen, knock: `node -e '${script}'` };
}
