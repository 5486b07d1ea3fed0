import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { hasCode, messageOf, Stopped } from "../../core/errors.js";
import { isRecord } from "../../core/is-record.js";
import { type JsonObject, parseJson } from "../../model/loose-json.js";
import type { LaunchOptions } from "./launch-options.js";

const KEPT_OUTPUT = 64 * 1024;
const WAIT_BEFORE_KILL = 2000;

/** A running `claude`, which reads and writes one JSON message a line. It runs in a new, empty folder. */
export class ClaudeProcess {
  /** The end of its standard error, and of the lines of its output that were not messages. */
  otherOutput = "";
  private readonly folder = mkdtempSync(join(tmpdir(), "ai-tasks-claude-"));
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly lines: AsyncIterator<string>;
  private readonly closed: Promise<void>;
  private spawnError?: unknown;

  constructor({ args, env }: LaunchOptions, system: string) {
    // In a file, since an argument is limited in size and can be seen by other users.
    const systemFile = join(this.folder, "system.txt");
    writeFileSync(systemFile, system);
    this.child = spawn("claude", [...args, "--system-prompt-file", systemFile], {
      cwd: this.folder,
      env,
      detached: true,
    });
    this.closed = new Promise((resolve) => this.child.on("close", () => resolve()));
    this.child.on("error", (error) => {
      this.spawnError = error;
    });
    // Writing fails once it has ended. `receive` reports that.
    this.child.stdin.on("error", () => {});
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => this.keepOtherOutput(text));
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
  }

  send(message: JsonObject): void {
    this.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** Undefined once it has ended. */
  async receive(): Promise<JsonObject | undefined> {
    for (let line = await this.lines.next(); !line.done; line = await this.lines.next()) {
      const message = parseJson(line.value);
      if (isRecord(message)) return message;
      this.keepOtherOutput(`${line.value}\n`);
    }
    await this.closed;
    if (!this.spawnError) return undefined;
    const cause = hasCode(this.spawnError, "ENOENT") ? "it is not on PATH" : messageOf(this.spawnError);
    const advice = "Install it, for example with: npm install --global @anthropic-ai/claude-code";
    throw new Stopped(`The engine claude-code needs the program claude, but ${cause}. ${advice}`, true);
  }

  /** Ends it and all that it started. It gets SIGTERM first, since it may be saving a renewed login. */
  async end(): Promise<void> {
    this.child.stdin.end();
    this.signal("SIGTERM");
    const timer = setTimeout(() => {
      this.signal("SIGKILL");
      for (const stream of [this.child.stdout, this.child.stderr]) stream.destroy();
    }, WAIT_BEFORE_KILL);
    this.child.stdout.resume();
    await this.closed;
    clearTimeout(timer);
    rmSync(this.folder, { recursive: true, force: true });
  }

  private signal(name: NodeJS.Signals): void {
    const { pid, exitCode, signalCode } = this.child;
    if (pid === undefined || exitCode !== null || signalCode !== null) return;
    try {
      process.kill(-pid, name);
    } catch {
      // This system has no process groups.
      this.child.kill(name);
    }
  }

  private keepOtherOutput(text: string): void {
    this.otherOutput = (this.otherOutput + text).slice(-KEPT_OUTPUT);
  }
}
