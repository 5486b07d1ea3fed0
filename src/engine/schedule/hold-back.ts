import { compare } from "../../core/hash.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { inReadingOrder } from "../../report/finding-list.js";
import type { Entry, Waiting } from "../../state/entry.js";
import { tidy } from "../../state/entry.js";
import type { Step, UnitUpdate } from "../../state/step.js";
import { makeStep, unitUpdate } from "../../state/step.js";
import { holdBack, makeWay } from "../../state/transitions/waiting.js";
import { shortId, shortIdsOfWaiting } from "../../state/waiting.js";
import { entryOf } from "../../state/world.js";
import type { RunContext } from "../run-context.js";
import type { DueUnit } from "../select/find-due-units.js";
import { isRecent } from "../select/recent-units.js";

// Keeps the pull request within `maxPending`, by choosing the findings that wait. Nothing here changes the run.

type ToFix = NonNullable<Waiting["toFix"]>;

/** An attempt's step, in which the findings that have no place wait. `toFix` are those whose fix had none. */
export async function withinRoom(run: RunContext, due: DueUnit, step: Step, toFix: ToFix = {}): Promise<Step> {
  if (!run.room.isLimited || run.services.instance.traits.keepsBookkeeping) return step;
  const units: UnitUpdate[] = [];
  for (const update of step.units) {
    const { key, now } = update;
    // Only a new judging changes what a unit has to show, and that leaves nothing waiting.
    if (!now?.findings || now.waiting) {
      units.push(update);
      continue;
    }
    const isOwn = key === due.key;
    const untried = isOwn ? toFix : (entryOf(run.world, key).waiting?.toFix ?? {});
    const entry = await entryWithinRoom(run, key, now, untried, async () => isOwn && isRecent(run, due));
    units.push({ ...update, now: tidy(entry) });
  }
  return { ...step, units };
}

async function entryWithinRoom(
  run: RunContext,
  key: string,
  entry: Entry,
  toFix: ToFix,
  hasNewFaults: () => Promise<boolean>,
): Promise<Entry> {
  const { room } = run;
  const before = entryOf(run.world, key);
  const listed = room.listedIn(key, entry);
  const open = inReadingOrder([...listed.newFaults, ...listed.others]);
  const places = room.placesFor(key, listed.fixes.length);
  const hasToWait = open.length > places.others || Object.keys(toFix).length > 0;
  if (!hasToWait && !before.newFaults) return entry;

  const wasKnown = knownIn(before);
  const unknown = open.filter((finding) => !wasKnown(finding));
  const added = hasToWait && unknown.length > 0 && (await hasNewFaults()) ? unknown : [];
  const stillNew = open.filter(({ id }) => before.newFaults?.includes(id));
  const newFaults = [...stillNew, ...added].slice(0, run.services.instance.maxPending);

  const listedBefore = new Set(before.findings?.map(({ id }) => id));
  // Whether a listed finding has to go is decided among all units, by `makeWayFor`.
  const shown = new Set(open.filter(({ id }) => listedBefore.has(id)));
  const admit = (candidates: readonly StoredFinding[], count: number): void => {
    const ready = candidates.filter((finding) => !shown.has(finding) && !toFix[finding.id]);
    for (const finding of ready.slice(0, Math.max(0, count))) shown.add(finding);
  };
  admit(newFaults, places.newFaults - newFaults.filter((finding) => shown.has(finding)).length);
  admit(open, places.others - shown.size);

  return holdBack(entry, {
    findings: open.filter((finding) => !shown.has(finding)),
    toFix,
    wasPaid: run.services.instance.traits.judgeTakesFocus || entry.paid === true,
    keptWhole: new Set(before.waiting?.findings?.map(({ id }) => id)),
    newFaults: newFaults.map(({ id }) => id),
  });
}

/** Whether the unit had a finding before, be it listed, waiting or dismissed. */
export function knownIn(entry: Entry): (finding: StoredFinding) => boolean {
  const earlier = [...(entry.findings ?? []), ...(entry.dismissals ?? []).map(({ finding }) => finding)];
  const known = new Set([...earlier.map(({ id }) => shortId(id)), ...shortIdsOfWaiting(entry)]);
  return ({ id }) => known.has(shortId(id));
}

/**
 * The steps by which listed findings give up their places to the fixes and new faults of the last attempt, the oldest
 * first. A pull request that was over the limit before it, with `takenBefore`, is not cut down.
 */
export function makeWayFor({ room, world, services }: RunContext, takenBefore: number): Step[] {
  const excess = room.taken - Math.max(room.limit, takenBefore);
  if (excess <= 0 || services.instance.traits.keepsBookkeeping) return [];
  const oldestFirst = (kind: "newFaults" | "others"): StoredFinding[] =>
    inReadingOrder([...room.units.values()].flatMap((listed) => listed[kind]))
      .reverse()
      .sort((a, b) => compare(a.reportedAt, b.reportedAt));
  const leaving = [...oldestFirst("others"), ...oldestFirst("newFaults")].slice(0, excess);
  return [...new Set(leaving.map(({ unit }) => unit))].map((key) => {
    const own = leaving.filter(({ unit }) => unit === key);
    return makeStep({ units: [unitUpdate(world, key, makeWay(entryOf(world, key), own))] });
  });
}
