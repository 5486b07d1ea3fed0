import type { UnitInput } from "../../index.js";
import { breaksOf, withBreaks } from "./breaks.js";
import type { Doubt } from "./deletions.js";
import type { Change } from "./read-change.js";

/** Each break costs a run of the tests. */
const MOST_BREAKS = 40;
/** A break may make a loop endless. */
const SLOWEST = { times: 5, extraSeconds: 30 };

export type Noticed = { inOldCode: number; inNewCode: number; example: string };

/** Breaks the old code and the new, one place at a time. The tests have to fail each time. */
export async function tryBreaks(runVerify: UnitInput["runVerify"], change: Change): Promise<Noticed | Doubt> {
  const { before, after, rewrites } = change;
  const oldBreaks = breaksOf(
    before,
    rewrites.flatMap(({ oldCode }) => oldCode),
  );
  const newBreaks = breaksOf(
    after,
    rewrites.flatMap(({ newCode }) => newCode),
  );
  const [example] = oldBreaks;
  const isUnbreakable = rewrites.some(
    ({ oldCode, newCode }) => breaksOf(before, oldCode).length === 0 || breaksOf(after, newCode).length === 0,
  );
  if (!example || isUnbreakable)
    return { doubt: "No way was found to break the rewritten code and try the tests on it." };
  const count = oldBreaks.length + newBreaks.length;
  if (count > MOST_BREAKS) {
    return { doubt: `Proving it would take ${count} runs of the tests, and the most is ${MOST_BREAKS}.` };
  }

  const sides = [
    { name: "old", source: before, breaks: oldBreaks },
    { name: "new", source: after, breaks: newBreaks },
  ];
  for (const { name, source, breaks } of sides) {
    const control = await runVerify({ files: { [source.path]: withBreaks(source, breaks, "off") } });
    if (!control.passed) {
      const why = `${control.command} fails even with the breaks switched off`;
      return { doubt: `The tests could not be tried on a broken copy of the ${name} code: ${why}.` };
    }
    const timeout = Math.ceil((control.seconds * SLOWEST.times + SLOWEST.extraSeconds) * 1000);
    for (const each of breaks) {
      const result = await runVerify({ files: { [source.path]: withBreaks(source, [each], "on") }, timeout });
      if (!result.passed && !result.timedOut) continue;
      const outcome = result.timedOut ? "do not end" : "still pass";
      return {
        doubt: `The tests ${outcome} if, in the ${name} code, ${each.says}. So they cannot vouch for a rewrite.`,
      };
    }
  }
  return { inOldCode: oldBreaks.length, inNewCode: newBreaks.length, example: example.says };
}
