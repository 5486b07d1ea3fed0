import { UserError } from "../../core/errors.js";
import type { BlobId } from "../../core/hash.js";
import { hashData } from "../../core/hash.js";
import { fromTop } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { Instance } from "../../instance/instance.js";
import type { EvidenceKey } from "../../workspace/evidence.js";
import { contentKey, type EvidenceReader, listKey } from "../../workspace/evidence.js";
import type { Prepared } from "../hooks/hook-runner.js";

/** The files that the task's `context` setting names, such as a style guide. */
export type ContextFiles = {
  /** Each file's path from the top of the repository, with its blob. */
  blobs: [path: string, blob: BlobId | null][];
  /** The evidence that reading them leaves. It is not stored with a unit, since the task's version covers it. */
  evidenceKeys: ReadonlySet<EvidenceKey>;
};

export function findContextFiles({ root, context }: Instance, evidence: EvidenceReader, files: Snapshot): ContextFiles {
  const keyFor = (globs: string[]): EvidenceKey => listKey({ root, globs, ignore: [], all: false });
  const unmatched = context.find((glob) => !glob.startsWith("!") && evidence.list(files, keyFor([glob])).length === 0);
  if (unmatched) throw new UserError(`context names ${unmatched}, but no file under the target's root matches it.`);
  const paths = context.length > 0 ? evidence.list(files, keyFor(context)).map((path) => fromTop(root, path)) : [];
  return {
    blobs: paths.map((path) => [path, files.blob(path)]),
    evidenceKeys: new Set([keyFor(context), ...paths.map(contentKey)]),
  };
}

/** A hash of all that every judging depends on. When it changes, every unit is due. */
export function taskVersion(instance: Instance, context: ContextFiles, { sharedHash }: Prepared): string {
  const parts: unknown[] = [instance.version, context.blobs];
  if (sharedHash !== undefined) parts.push(sharedHash);
  return hashData(parts);
}
