import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { Socket } from "node:net";
import { UserError } from "../core/errors.js";
import type { BlobId, ObjectFormat } from "../core/hash.js";
import type { Blobs } from "../core/snapshot.js";
import { type GitContext, startGit } from "./run-git.js";

type Reply = { size: number; bytes: Buffer };
type Command = "contents" | "info";
type Request = { command: Command; id: BlobId; resolve(reply: Reply): void; reject(error: Error): void };

const CACHE_BYTES = 64 * 1024 * 1024;

/** Reads blobs through one `git cat-file`, since a process for each costs a thousand times the read. */
export class BlobReader implements Blobs {
  private child?: ChildProcessWithoutNullStreams;
  /** Git replies in the order of the requests. */
  private readonly pending: Request[] = [];
  /** Output that does not make a whole reply yet. */
  private chunks: Buffer[] = [];
  private receivedBytes = 0;
  /** The length of the reply that is arriving. Joining the chunks of a large blob before that would be slow. */
  private neededBytes = 0;
  private readonly cache = new Map<BlobId, Buffer>();
  private cachedBytes = 0;

  constructor(
    private readonly context: GitContext,
    readonly format: ObjectFormat,
    /** In a partial clone, a blob may have to be fetched before it is read. */
    private readonly fetchIfMissing: (id: BlobId) => Promise<void> | undefined,
  ) {}

  async read(id: BlobId): Promise<Buffer> {
    const cached = this.cache.get(id);
    if (cached) return cached;
    const { bytes } = await this.request("contents", id);
    this.addToCache(id, bytes);
    return bytes;
  }

  async size(id: BlobId): Promise<number> {
    return this.cache.get(id)?.length ?? (await this.request("info", id)).size;
  }

  close(): void {
    this.child?.stdin.end();
  }

  private addToCache(id: BlobId, bytes: Buffer): void {
    if (!this.cache.has(id)) this.cachedBytes += bytes.length;
    this.cache.set(id, bytes);
    for (const [oldest, { length }] of this.cache) {
      if (this.cachedBytes <= CACHE_BYTES) break;
      this.cache.delete(oldest);
      this.cachedBytes -= length;
    }
  }

  private async request(command: Command, id: BlobId): Promise<Reply> {
    await this.fetchIfMissing(id);
    this.child ??= this.start();
    if (this.pending.length === 0) this.keepProcessAlive(true);
    const { stdin } = this.child;
    // Requests made together go in one write, which saves waking git for each.
    if (!stdin.writableCorked) {
      stdin.cork();
      setImmediate(() => stdin.uncork());
    }
    stdin.write(`${command} ${id}\n`);
    return new Promise((resolve, reject) => this.pending.push({ command, id, resolve, reject }));
  }

  private start(): ChildProcessWithoutNullStreams {
    const child = startGit(this.context, ["cat-file", "--batch-command"]);
    let stderr = "";
    child.stderr.on("data", (chunk: Buffer) => {
      stderr += chunk;
    });
    child.stdout.on("data", (chunk: Buffer) => this.receive(chunk));
    child.on("error", (error) => {
      stderr += error.message;
    });
    child.on("close", () => {
      this.child = undefined;
      this.chunks = [];
      this.receivedBytes = 0;
      this.neededBytes = 0;
      const error = new UserError(`git cat-file stopped (it needs git 2.38 or later): ${stderr.trim()}`);
      for (const request of this.pending.splice(0)) request.reject(error);
    });
    return child;
  }

  /** A reply is the line "<id> blob <size>" and, for `contents`, the bytes and a line end. Or it is "<id> missing". */
  private receive(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.receivedBytes += chunk.length;
    if (this.receivedBytes < this.neededBytes) return;
    let data = Buffer.concat(this.chunks);
    this.neededBytes = 0;
    for (let request = this.pending[0]; request; request = this.pending[0]) {
      const headerEnd = data.indexOf("\n") + 1;
      if (headerEnd === 0) break;
      const [_id, _type, sizeField] = data.toString("latin1", 0, headerEnd).split(" ");
      const size = Number(sizeField);
      const missing = Number.isNaN(size);
      const hasContents = request.command === "contents" && !missing;
      const replyEnd = hasContents ? headerEnd + size + 1 : headerEnd;
      if (data.length < replyEnd) {
        this.neededBytes = replyEnd;
        break;
      }
      this.pending.shift();
      if (missing) request.reject(new UserError(`git has no object ${request.id}. Check the clone with git fsck.`));
      else request.resolve({ size, bytes: data.subarray(headerEnd, hasContents ? headerEnd + size : headerEnd) });
      data = data.subarray(replyEnd);
    }
    this.chunks = [data];
    this.receivedBytes = data.length;
    if (this.pending.length === 0) this.keepProcessAlive(false);
  }

  /** A hook that waits for ever is noticed when Node has nothing left to do, which an idle reader must not prevent. */
  private keepProcessAlive(alive: boolean): void {
    const { child } = this;
    if (!child) return;
    const pipes = [child.stdin, child.stdout, child.stderr].filter((pipe) => pipe instanceof Socket);
    for (const handle of [child, ...pipes]) {
      if (alive) handle.ref();
      else handle.unref();
    }
  }
}
