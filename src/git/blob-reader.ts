import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { Socket } from "node:net";
import { UserError } from "../core/errors.js";
import type { BlobId, ObjectFormat } from "../core/hash.js";
import type { Blobs } from "../core/snapshot.js";
import { type GitContext, startGit } from "./run-git.js";

type Answer = { size: number; bytes: Buffer };
type Question = { id: BlobId; withBytes: boolean; resolve(answer: Answer): void; reject(error: Error): void };

const CACHE_BYTES = 64 * 1024 * 1024;

/** Reads blobs through one `git cat-file`, since a process for each costs a thousand times the read. */
export class BlobReader implements Blobs {
  private child?: ChildProcessWithoutNullStreams;
  private readonly waiting: Question[] = [];
  private chunks: Buffer[] = [];
  private received = 0;
  private awaited = 0;
  private readonly cache = new Map<BlobId, Buffer>();
  private cached = 0;

  constructor(
    private readonly place: GitContext,
    readonly format: ObjectFormat,
    /** Gives a promise for a blob that has to be fetched first. */
    private readonly arrival: (id: BlobId) => Promise<void> | undefined,
  ) {}

  async read(id: BlobId): Promise<Buffer> {
    return this.cache.get(id) ?? this.remember(id, (await this.ask(id, true)).bytes);
  }

  async size(id: BlobId): Promise<number> {
    return this.cache.get(id)?.length ?? (await this.ask(id, false)).size;
  }

  close(): void {
    this.child?.stdin.end();
  }

  private remember(id: BlobId, bytes: Buffer): Buffer {
    if (!this.cache.has(id)) this.cached += bytes.length;
    this.cache.set(id, bytes);
    for (const [oldest, { length }] of this.cache) {
      if (this.cached <= CACHE_BYTES) break;
      this.cache.delete(oldest);
      this.cached -= length;
    }
    return bytes;
  }

  private async ask(id: BlobId, withBytes: boolean): Promise<Answer> {
    await this.arrival(id);
    this.child ??= this.start();
    if (this.waiting.length === 0) this.keepProcessAlive(true);
    const { stdin } = this.child;
    // Questions asked together go in one write, which saves waking git for each.
    if (!stdin.writableCorked) {
      stdin.cork();
      setImmediate(() => stdin.uncork());
    }
    stdin.write(`${withBytes ? "contents" : "info"} ${id}\n`);
    return new Promise((resolve, reject) => this.waiting.push({ id, withBytes, resolve, reject }));
  }

  private start(): ChildProcessWithoutNullStreams {
    const child = startGit(this.place, ["cat-file", "--batch-command"]);
    let stderr = "";
    child.stderr.on("data", (chunk: Buffer) => {
      stderr += chunk;
    });
    child.stdout.on("data", (chunk: Buffer) => this.receive(chunk));
    child.on("error", (error) => {
      stderr += error.message;
    });
    child.on("close", () => {
      [this.child, this.chunks, this.received, this.awaited] = [undefined, [], 0, 0];
      const error = new UserError(`git cat-file stopped (it needs git 2.38 or later): ${stderr.trim()}`);
      for (const question of this.waiting.splice(0)) question.reject(error);
    });
    return child;
  }

  private receive(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.received += chunk.length;
    if (this.received < this.awaited) return;
    let data = Buffer.concat(this.chunks);
    this.awaited = 0;
    for (let question = this.waiting[0]; question; question = this.waiting[0]) {
      const start = data.indexOf("\n") + 1;
      if (start === 0) break;
      const size = Number(data.toString("latin1", 0, start).split(" ")[2]);
      const missing = Number.isNaN(size);
      const end = question.withBytes && !missing ? start + size + 1 : start;
      if (data.length < end) {
        this.awaited = end;
        break;
      }
      this.waiting.shift();
      if (missing) question.reject(new UserError(`git has no object ${question.id}. Check the clone with git fsck.`));
      else question.resolve({ size, bytes: data.subarray(start, Math.max(start, end - 1)) });
      data = data.subarray(end);
    }
    this.chunks = [data];
    this.received = data.length;
    if (this.waiting.length === 0) this.keepProcessAlive(false);
  }

  /** An idle reader must not hide that a hook waits for nothing. */
  private keepProcessAlive(alive: boolean): void {
    const { child } = this;
    const pipes = [child?.stdin, child?.stdout, child?.stderr].filter((pipe) => pipe instanceof Socket);
    for (const handle of [child, ...pipes]) handle?.[alive ? "ref" : "unref"]();
  }
}
