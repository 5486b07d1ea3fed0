import { execFileSync, spawn } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { inject, onTestFinished } from "vitest";
import { KEY } from "./model.js";

/** Every file below a folder, for `createRepo`. */
export function filesIn(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

export const product = () => inject("product") as string;

/** Nothing of the machine's own git settings, keys or CI reaches a test. */
export const CLEAN_ENV = {
  // Last, since the tools include a git and a Node, and only the sandbox is wanted.
  PATH: `${process.env.PATH}${delimiter}${resolve(".tools/bin")}`,
  HOME: process.env.HOME,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
};

// These processes end before optimised code pays off, and compiling it takes a sixth of their processor time.
const SHORT_LIVED = ["--no-opt", "--liftoff-only", "--no-sparkplug", "--single-threaded-gc"];

const PERSON = {
  GIT_AUTHOR_NAME: "Writer",
  GIT_AUTHOR_EMAIL: "writer@example.invalid",
  GIT_COMMITTER_NAME: "Writer",
  GIT_COMMITTER_EMAIL: "writer@example.invalid",
};

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ai-tasks-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export type Files = Record<string, string | Buffer | null>;
export type RunOptions = {
  model?: { url: string };
  args?: string[];
  env?: Record<string, string | undefined>;
  node?: string;
};

/** A git checkout, and the product as a user runs it there. */
export class Repo {
  constructor(
    readonly path: string,
    readonly env: Record<string, string> = {},
  ) {}

  git(...args: string[]) {
    return execFileSync("git", args, {
      cwd: this.path,
      env: { ...CLEAN_ENV, ...PERSON },
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 1 << 28,
    }).trimEnd();
  }

  /** Null removes a file. */
  write(files: Files) {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.path, name);
      mkdirSync(dirname(path), { recursive: true });
      if (content === null) rmSync(path, { recursive: true });
      else writeFileSync(path, content);
    }
  }

  commit(files: Files = {}, message = "Edit") {
    this.write(files);
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
  }

  read(name: string) {
    return readFileSync(join(this.path, name), "utf8");
  }

  exists(name: string) {
    return existsSync(join(this.path, name));
  }

  /** Every finding in `open.json`, fixed or not. */
  openFindings(instance = "spelling") {
    return JSON.parse(this.read(`.ai-tasks/${instance}/open.json`));
  }

  baseline(instance = "spelling") {
    return JSON.parse(this.read(`.ai-tasks/${instance}/baseline.json`));
  }

  start(args: string[], { model, env, node = process.execPath }: RunOptions = {}) {
    const modelEnv = model && { AI_TASKS_BASE_URL: model.url, AI_TASKS_MODEL: "scripted", AI_TASKS_API_KEY: KEY };
    const child = spawn(node, [...SHORT_LIVED, product(), ...args], {
      cwd: this.path,
      env: { ...CLEAN_ENV, XDG_CACHE_HOME: inject("cacheFolder"), ...this.env, ...modelEnv, ...env },
    });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    const done = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
      child.on("close", (code) => resolve({ code, ...output })),
    );
    return { child, done };
  }

  cli(args: string[], options?: RunOptions) {
    return this.start(args, options).done;
  }

  /** `run --json`. The first task's figures are at the top level too, and `problems` holds every problem. */
  async run(options: RunOptions = {}) {
    return parseRun(await this.cli(["run", "--json", ...(options.args ?? [])], options));
  }

  /** The Action, started as the runner starts it. */
  async action(inputs: Record<string, string>, options: RunOptions & { event?: string; payload?: unknown } = {}) {
    const files = new Repo(scratchFolder());
    files.write({ output: "", summary: "", "event.json": JSON.stringify(options.payload ?? {}) });
    const all = { command: "", "github-token": this.env.AI_TASKS_GITHUB_TOKEN ?? "", ...inputs };
    const env = {
      ...Object.fromEntries(Object.entries(all).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
      AI_TASKS_GITHUB_TOKEN: undefined,
      GITHUB_ACTIONS: "true",
      GITHUB_WORKSPACE: this.path,
      GITHUB_EVENT_NAME: options.event ?? "schedule",
      GITHUB_EVENT_PATH: join(files.path, "event.json"),
      GITHUB_OUTPUT: join(files.path, "output"),
      GITHUB_STEP_SUMMARY: join(files.path, "summary"),
      ...options.env,
    };
    const ended = await this.cli([], { ...options, env });
    const outputs = Object.fromEntries(
      [...files.read("output").matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm)].map(([, name, , value]) => [name, value]),
    );
    if (!outputs.result) throw new Error(`The Action set no result:\n${ended.stdout}${ended.stderr}`);
    return { ...ended, outputs, result: JSON.parse(outputs.result), summary: files.read("summary") };
  }
}

export function parseRun(ended: { code: number | null; stdout: string; stderr: string }) {
  if (!ended.stdout.startsWith("{")) throw new Error(`The run printed no JSON:\n${ended.stdout}${ended.stderr}`);
  const result = JSON.parse(ended.stdout);
  const problems = [...result.problems, ...result.tasks.flatMap((task) => task.problems)];
  return { ...ended, ...result.tasks[0], ...result, problems };
}

/** A repository with these files committed. */
export async function createRepo(files: Files = {}) {
  const repo = new Repo(scratchFolder());
  repo.git("init", "-q", "-b", "main");
  repo.commit(files, "Start");
  return repo;
}
