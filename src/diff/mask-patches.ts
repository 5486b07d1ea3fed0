import { credentialsIn } from "../core/credentials/credentials-in.js";
import { masksIn, unmasked, withMasks } from "../core/credentials/masks.js";
import type { FilePatch } from "../core/file-patch.js";
import type { Snapshot } from "../core/snapshot.js";

/** The patches as the state keeps them: a changed line may hold a credential that the file had `before`. */
export function maskPatches(patches: readonly FilePatch[], before: Snapshot): Promise<FilePatch[]> {
  return Promise.all(
    patches.map(async (patch) => {
      const credentials = await credentialsIn(await before.textIfAny(patch.path));
      return mapLines(patch, (line) => withMasks(line, credentials));
    }),
  );
}

/** Stored patches, with the credentials that these files still have. */
export function unmaskPatches(patches: readonly FilePatch[], files: Snapshot): Promise<FilePatch[]> {
  return Promise.all(
    patches.map(async (patch) => {
      const hasMask = patch.hunks.some(({ before, after }) => masksIn([...before, ...after].join("")).length > 0);
      const text = hasMask ? await files.textIfAny(patch.path) : undefined;
      return text === undefined ? patch : mapLines(patch, (line) => unmasked(line, text));
    }),
  );
}

function mapLines(patch: FilePatch, change: (line: string) => string): FilePatch {
  const hunks = patch.hunks.map((hunk) => ({
    ...hunk,
    before: hunk.before.map(change),
    after: hunk.after.map(change),
  }));
  return { ...patch, hunks };
}
