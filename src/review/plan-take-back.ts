import type { Snapshot } from "../core/snapshot.js";
import { ownersOf } from "../diff/claims.js";
import { invert } from "../diff/patch.js";
import { type Clash, takeBackPatches } from "../diff/take-back.js";
import type { FixRecord } from "../state/entry.js";
import { fixesOf } from "../state/transitions/fixes.js";
import type { World } from "../state/world.js";

/** A fix, or the part of it that was for some of its findings. */
type Part = { key: string; fix: FixRecord; findings: string[] };

/** One part taken back, with the files afterwards. */
export type Move = Part & { files: Snapshot };

export type Plan =
  | { kind: "clear"; moves: Move[] }
  /** `inTheWay` are the findings of the later fixes that `--force` would take back; none if that would not help. */
  | { kind: "overlap"; clashes: Clash[]; inTheWay: string[] };

/** Works out how a finding's fix is taken back, and changes nothing. */
export async function planTakingBack(world: World, key: string, id: string, force: boolean): Promise<Plan> {
  const moves: Move[] = [];
  for (const fix of (world.units.get(key)?.fixes ?? []).filter(({ findings }) => findings.includes(id)).reverse()) {
    const part = { key, fix, findings: ownersOf(fix.patches)?.has(id) ? [id] : fix.findings };
    const files = moves.at(-1)?.files ?? world.files;
    const result = await revertPart(world, files, part);
    if (result.clashes.length === 0) {
      moves.push({ ...part, files: result.files });
      continue;
    }
    const forced = await withLaterFixes(world, files, part);
    if (!forced || !force) {
      const inTheWay = forced?.slice(0, -1).flatMap(({ findings }) => findings) ?? [];
      return { kind: "overlap", clashes: result.clashes, inTheWay };
    }
    moves.push(...forced);
  }
  return { kind: "clear", moves };
}

/** Whether these files have what a fix changed for a finding, as the base does once a person has made the same change. */
export async function hasFix(files: Snapshot, { patches }: FixRecord, id: string): Promise<boolean> {
  const divisible = ownersOf(patches)?.has(id);
  const without = await takeBackPatches(files, patches, divisible ? { only: [id] } : {});
  if (without.files.differences(files).length === 0) return false;
  if (divisible) return true;
  const again = await takeBackPatches(files, patches.map(invert));
  return again.clashes.length === 0 && again.files.differences(files).length === 0;
}

/**
 * A patch keeps the changes of findings that have left its fix, and those words may have been fixed anew since. So only
 * named findings' changes go, and with the last of them any that the fix tried for a finding that is still open.
 */
function revertPart(world: World, files: Snapshot, { key, fix, findings }: Part): ReturnType<typeof takeBackPatches> {
  if (!ownersOf(fix.patches)) return takeBackPatches(files, fix.patches);
  const open = world.units.get(key)?.findings?.flatMap(({ id, fix }) => (fix ? [] : id)) ?? [];
  return takeBackPatches(files, fix.patches, {
    only: findings.length < fix.findings.length ? findings : [...findings, ...open],
  });
}

/** The fewest later fixes, newest first, and then the part itself. Undefined if no set of them clears the way. */
async function withLaterFixes(world: World, files: Snapshot, part: Part): Promise<Move[] | undefined> {
  const attempt = async (later: readonly Part[]): Promise<Move[] | undefined> => {
    const moves: Move[] = [];
    for (const each of [...later, part]) {
      const result = await revertPart(world, moves.at(-1)?.files ?? files, each);
      if (result.clashes.length === 0) moves.push({ ...each, files: result.files });
      else if (each === part) return undefined;
    }
    return moves;
  };
  const paths = new Set(part.fix.patches.map(({ path }) => path));
  const later = fixesOf(world)
    .filter(({ fix }) => fix.order > part.fix.order && fix.patches.some(({ path }) => paths.has(path)))
    .map((each) => ({ ...each, findings: each.fix.findings }))
    .reverse();
  let moves = await attempt(later);
  for (const { fix } of later) {
    if (!moves) break;
    moves = (await attempt(moves.slice(0, -1).filter((move) => move.fix !== fix))) ?? moves;
  }
  return moves;
}
