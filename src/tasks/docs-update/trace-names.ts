import type { Change, CommitInput } from "./change.js";
import type { Place } from "./code.js";
import { countIn, namesAdded } from "./names.js";

export type Traced = {
  places: Map<string, Place>;
  /** Given if the code lacks one of the names. */
  complaint?: string;
};

/** Looks in the code for each name that `text` would add to `page`. One that the page has already is not added. */
export async function traceNames(
  { repo, shared: code }: CommitInput,
  change: Change,
  page: string,
  { above, text }: { above: string; text: string },
): Promise<Traced> {
  const likely = change.code.map(({ path }) => path);
  const places = new Map<string, Place>();
  const missing: string[] = [];
  for (const name of namesAdded(above, text).filter((each) => countIn(page, each) === 0)) {
    const place = await code.find(repo, name, likely);
    if (place) places.set(name, place);
    else missing.push(name);
  }
  if (missing.length === 0) return { places };
  const advice =
    "Use only names that the code or this page has, also in an example. Say anything else, even a type of the platform, in plain words.";
  return { places, complaint: `The code, without its comments and tests, has no ${missing.join(", ")}. ${advice}` };
}
