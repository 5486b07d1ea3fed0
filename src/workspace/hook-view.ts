import { join, posix } from "node:path";
import type { Files, WritableRepo } from "../api/task.js";
import { FileError, UserError } from "../core/errors.js";
import { ancestors, fromTop, isHidden, isPortable, plainPath } from "../core/paths.js";
import type { Change, Snapshot } from "../core/snapshot.js";
import { decodeText } from "../core/text.js";
import type { AgentFiles, CommandResult } from "../instance/conversation.js";
import {
  contentKey,
  type EvidenceKey,
  type EvidenceReader,
  keyOfWholeOrAbsent,
  kindKey,
  listKey,
  rangeKey,
  visibleKind,
  watchKey,
} from "./evidence.js";
import { failureExcerpt } from "./failure-excerpt.js";
import type { ShellCommand } from "./sandbox/run-command.js";
import type { WorkbenchChanges } from "./workbench/track-changes.js";
import type { Visit } from "./workbench/workbench.js";
import type { Workspace } from "./workspace.js";

type Trust = Pick<Visit, "trusted" | "mayFillCaches"> & { isSecret?(path: string): boolean };

const NOT_A_FILE = { directory: "a directory", link: "a symbolic link", submodule: "a submodule", lfs: "in Git LFS" };

/** What one call of a hook sees: a snapshot and its own changes to it. It notes all that the hook reads. */
export class HookView {
  files: Snapshot;
  readonly evidenceKeys = new Set<EvidenceKey>();
  /** A command ran, so anything may have been read. */
  ranCommand = false;
  /** Changes that no fix may make, each as the reason why. They never reach the snapshot or the workbench. */
  readonly forbiddenChanges: string[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly evidence: EvidenceReader,
    readonly start: Snapshot,
    private readonly writable: boolean,
  ) {
    this.files = start;
  }

  repo(): WritableRepo {
    const { root } = this.workspace;
    const top = this.reader("");
    // Spreading it would cost more than all else in a call of a quick hook.
    const { list, read, size, exists, kind, watch } = root === "" ? top : this.reader(root);
    return {
      list,
      read,
      size,
      exists,
      kind,
      watch,
      root,
      top,
      write: (path, text) => this.change(path, String(text)),
      remove: (path) => this.change(path, null),
      onDisk: (use) =>
        this.visit({ trusted: true, mayFillCaches: false }, async () =>
          use(join((await this.workspace.workbench()).directory, root)),
        ),
    };
  }

  /** `bash` does not find the files that `isSecret` picks by their path from the top. */
  agentFiles(isSecret: (path: string) => boolean): AgentFiles {
    const { root } = this.workspace;
    const listing = (globs: string[]): EvidenceKey => listKey({ root, globs, ignore: [], all: false });
    const peek = async (path: string): Promise<string> => this.files.text(this.regular(root, path), path);
    const write = async (path: string, text: string | null): Promise<void> => {
      const reason = await this.whyNotWritable(fromTop(root, plainPath(path)));
      if (reason) throw new FileError(`${path} ${reason}, so it cannot be written.`);
      return this.change(path, text);
    };
    return {
      paths: () => this.evidence.list(this.files, listing(["**"])),
      peek,
      read: async (path) => {
        this.evidenceKeys.add(keyOfWholeOrAbsent(this.files, fromTop(root, plainPath(path))));
        return peek(path);
      },
      noteSeen: (path, lines) => this.evidenceKeys.add(rangeKey(fromTop(root, plainPath(path)), lines)),
      size: async (path) => this.files.size(this.regular(root, path)),
      exists: (path) => this.kind(root, path) !== undefined,
      watch: (glob) => this.evidenceKeys.add(listing([glob])),
      write,
      remove: (path) => write(path, null),
      bash: (script, options) =>
        this.runAs(
          { trusted: false, mayFillCaches: false, isSecret },
          { program: "bash", args: ["-c", script], ...options },
        ),
    };
  }

  /** What the hook has changed. */
  changes(): Promise<Change[]> {
    return this.files.changesSince(this.start);
  }

  run(command: ShellCommand, trusted: boolean): Promise<CommandResult> {
    return this.runAs({ trusted, mayFillCaches: true }, command);
  }

  /** A view in which to run these shell commands first, to fill the build caches. Undefined if none is needed. */
  async viewToWarmUpIn(commands: readonly string[]): Promise<HookView | undefined> {
    const files = await this.workspace.filesToWarmUpOn(this.files, commands);
    return files && new HookView(this.workspace, this.evidence, files, false);
  }

  /** Keeps the workbench for several untrusted commands, so that each finds what the one before it made. */
  async inOneVisit<T>(commands: (run: (command: ShellCommand) => Promise<CommandResult>) => Promise<T>): Promise<T> {
    await this.workspace.probe();
    const trust = { trusted: false, mayFillCaches: true };
    return this.visit(trust, () => commands((command) => this.workspace.run(command)));
  }

  private async runAs(trust: Trust, command: ShellCommand): Promise<CommandResult> {
    await this.workspace.probe();
    return this.visit(trust, () => this.workspace.run(command));
  }

  private async visit<T>({ isSecret, ...trust }: Trust, use: () => Promise<T>): Promise<T> {
    this.ranCommand = true;
    const collect = ({ changes: all, forbidden }: WorkbenchChanges): void => {
      const changes = all.filter(({ path }) => !isSecret?.(path));
      for (const { path } of all) if (isSecret?.(path)) this.forbiddenChanges.push(`${path} may hold secrets`);
      for (const { path } of changes) this.evidenceKeys.add(contentKey(path));
      this.files = this.files.with(changes);
      this.forbiddenChanges.push(...forbidden);
    };
    const files = (): Snapshot => {
      const secret = isSecret ? this.files.paths().filter(isSecret) : [];
      return secret.length === 0 ? this.files : this.files.with(secret.map((path) => ({ path, content: null })));
    };
    const visit = { visitor: this, ...trust, files, collect: this.writable ? collect : undefined };
    return (await this.workspace.workbench()).visit(visit, use);
  }

  private reader(root: string): Files {
    /** Undefined, with no wait, for a file of the snapshot. */
    const ignored = (path: string): Promise<Buffer | undefined> | undefined => {
      const full = fromTop(root, plainPath(path));
      this.evidenceKeys.add(isHidden(full) ? kindKey(full) : contentKey(full));
      return this.files.entry(full) ? undefined : this.workspace.readIgnored(this.files, full);
    };
    return {
      list: async (globs, { ignore = [], all = false } = {}) => {
        const key = listKey({ root, globs: [globs].flat(), ignore: [ignore].flat(), all });
        this.evidenceKeys.add(key);
        return [...this.evidence.list(this.files, key)];
      },
      read: async (path) => {
        const bytes = await ignored(path);
        return bytes ? decodeText(bytes, path) : this.files.text(this.regular(root, path), path);
      },
      size: async (path) => (await ignored(path))?.length ?? this.files.size(this.regular(root, path)),
      exists: async (path) => this.kind(root, path) !== undefined,
      kind: async (path) => this.kind(root, path),
      watch: (globs) => void this.evidenceKeys.add(watchKey(root, [globs].flat())),
    };
  }

  private kind(root: string, path: string): ReturnType<Snapshot["kind"]> {
    const full = fromTop(root, plainPath(path));
    this.evidenceKeys.add(kindKey(full));
    return visibleKind(this.files, full);
  }

  private regular(root: string, path: string): string {
    const full = fromTop(root, plainPath(path));
    const kind = visibleKind(this.files, full);
    if (kind === "file") return full;
    throw new FileError(kind ? `${path} is ${NOT_A_FILE[kind]}, not a regular file.` : `${path} does not exist.`);
  }

  private async change(path: string, content: string | null): Promise<void> {
    if (!this.writable) throw new UserError(`Files can be changed only in fix and verify, so ${path} was not.`);
    const full = posix.join(this.workspace.root, path);
    const outside = posix.isAbsolute(path) || full === ".." || full.startsWith("../");
    const reason = outside ? "is outside the repository" : await this.whyNotWritable(full);
    if (reason) this.forbiddenChanges.push(`${path} ${reason}`);
    else if (content?.includes("\0")) this.forbiddenChanges.push(`${path} would not be text`);
    else {
      this.evidenceKeys.add(contentKey(full));
      this.files = this.files.with([{ path: full, content: content?.toWellFormed() ?? null }]);
    }
  }

  private async whyNotWritable(path: string): Promise<string | undefined> {
    if (isHidden(path)) return "is protected";
    if (this.files.entry(path)?.ignored) return "is ignored by git";
    const kind = this.files.kind(path);
    if (kind) return kind === "file" ? undefined : `is ${NOT_A_FILE[kind]}`;
    if (!isPortable(path)) return "is not a portable file name";
    const blocking = ancestors(path).find((ancestor) => this.files.entry(ancestor));
    if (blocking) return `lies below ${blocking}, which is not a directory`;
    // Writing one would overwrite a file that git cannot bring back.
    return !this.start.entry(path) && (await this.workspace.isIgnored(path)) ? "is ignored by git" : undefined;
  }
}

/** Undefined if the command succeeded. */
export function describeFailure(name: string, result: CommandResult, timeout: number): string | undefined {
  if (result.exitCode === 0 && !result.timedOut) return undefined;
  const ending = result.timedOut
    ? `timed out after ${timeout / 1000} s`
    : `failed with exit status ${result.exitCode ?? "unknown"}`;
  const output = failureExcerpt(result.output, 4000);
  return `\`${name}\` ${ending}${output ? `:\n${output}` : "."}`;
}
