import type { Unit } from "../../api/task.js";
import type { Entry } from "../../state/entry.js";
import { openFindings } from "../../state/entry.js";

// What a unit's `after` and `areas` say about when it may run.

/** The keys of the units that have to be done before this one. */
export function comesAfter(unit: Unit): string[] {
  return stringsIn(unit.after);
}

/** Whether a unit with this entry holds up the units that come after it. */
export function holdsUpOthers(entry: Entry): boolean {
  // What a reviewer turned down was not done either.
  const turnedDown = Boolean(entry.hiddenBy ?? entry.dismissals) && !entry.findings?.length;
  const hasUnfixed = openFindings(entry).length > 0 || entry.waiting !== undefined;
  return entry.baseline === undefined || entry.failure !== undefined || turnedDown || hasUnfixed;
}

export function shareArea(a: Unit, b: Unit): boolean {
  const others = areaFolders(b);
  return areaFolders(a).some((one) => others.some((other) => one.startsWith(other) || other.startsWith(one)));
}

/** Each area in the form `/src/app/`. A glob counts as the folder that it starts in. */
function areaFolders({ areas }: Unit): string[] {
  return stringsIn(areas).map((area) => {
    const beforeGlob = area.replace(/[^/]*[*?{].*/, "");
    return `/${beforeGlob}/`.replace(/\/(\.?\/)+/g, "/");
  });
}

/** For each unit that others come after, the length of the longest chain of units that wait for it. */
export function chainLengths(units: readonly { key: string; unit: Unit }[]): Map<string, number> {
  const followers = new Map<string, string[]>();
  for (const { key, unit } of units) {
    for (const earlier of comesAfter(unit)) {
      if (!followers.has(earlier)) followers.set(earlier, []);
      followers.get(earlier)?.push(key);
    }
  }
  const lengths = new Map<string, number>();
  const lengthOf = (key: string): number => {
    const known = lengths.get(key);
    if (known !== undefined) return known;
    // Set first, so that a circle ends here. Its units then wait for each other, and the run's notes say so.
    lengths.set(key, 0);
    const length = (followers.get(key) ?? []).reduce((most, next) => Math.max(most, 1 + lengthOf(next)), 0);
    lengths.set(key, length);
    return length;
  };
  for (const key of followers.keys()) lengthOf(key);
  return lengths;
}

/** A task may use `after` and `areas` for data of its own, so anything but a list of strings is ignored. */
function stringsIn(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}
