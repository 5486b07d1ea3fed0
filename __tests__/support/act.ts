import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { product, scratchFolder } from "./repo.js";
import { toolPath } from "./tools.js";

export type WorkflowRun = {
  /** The clone that a checkout step copies, with its `.git` and uncommitted files. */
  cwd: string;
  /** Absolute, or from `cwd`. */
  workflow: string;
  event: string;
  payload?: object;
  /** `github.actor`, which act does not take from the payload. */
  actor?: string;
  /** From a `uses:` reference, such as `acme/ai-tasks-action@v1`, to the folder with its action.yml. */
  actions?: Record<string, string>;
  /** `GITHUB_TOKEN` here is also `github.token`. */
  secrets?: Record<string, string>;
  vars?: Record<string, string>;
  /** Give the forge's `GITHUB_API_URL`, `GITHUB_SERVER_URL` and `GITHUB_REPOSITORY` here. */
  env?: Record<string, string>;
};

export const USES = "OWNER/ai-tasks-action@v1";

/** The Action as a runner gets it: `action.yml`, and the build under test as `dist/`. */
export function actionFolder() {
  const folder = scratchFolder();
  cpSync("action.yml", join(folder, "action.yml"));
  cpSync(dirname(product()), join(folder, "dist"), { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  return folder;
}

const RUNNERS = ["ubuntu-latest", "ubuntu-24.04"];

/** Runs a workflow with act, on this machine and on Node 24, with no containers and no downloads. */
export async function runWorkflow(run: WorkflowRun): Promise<{ exitCode: number | null; output: string }> {
  const home = mkdtempSync(join(tmpdir(), "act-"));
  try {
    // These alone: the tools' folder also holds a git, which would hide the machine's.
    mkdirSync(join(home, "bin"));
    for (const tool of ["node", "bwrap"] as const) symlinkSync(toolPath(tool), join(home, "bin", tool));
    writeFileSync(join(home, "event.json"), JSON.stringify(run.payload ?? {}));
    const child = spawn(toolPath("act"), argumentsFor(run, join(home, "event.json")), {
      cwd: run.cwd,
      // Steps inherit this, and act would read the user's own settings from the real home.
      env: { PATH: `${join(home, "bin")}${delimiter}${process.env.PATH}`, HOME: home, ACT_DISABLE_VERSION_CHECK: "1" },
      stdio: ["ignore", "pipe", "pipe"],
      timeout: 110_000,
    });
    let output = "";
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => (output += text));
    const [exitCode] = await once(child, "close");
    return { exitCode, output: stripVTControlCharacters(output) };
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function argumentsFor(run: WorkflowRun, eventFile: string): string[] {
  const each = (flag: string, pairs: Record<string, string> = {}) =>
    Object.entries(pairs).flatMap(([name, value]) => [flag, `${name}=${value}`]);
  return [
    run.event,
    ...["--workflows", run.workflow, "--eventpath", eventFile, "--no-cache-server", "--action-offline-mode"],
    ...RUNNERS.flatMap((runner) => ["--platform", `${runner}=-self-hosted`]),
    ...(run.actor ? ["--actor", run.actor] : []),
    ...each("--local-repository", run.actions),
    // With no such secret, act would take the user's own token from the gh command.
    ...each("--secret", { GITHUB_TOKEN: "no-token-was-given", ...run.secrets }),
    ...each("--var", run.vars),
    ...each("--env", run.env),
  ];
}
