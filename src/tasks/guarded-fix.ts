import { isDeepStrictEqual } from "node:util";
import type { FixInput, LeftFinding, Settings } from "../index.js";
import { fix } from "./default-hooks.js";

/** A task with its own `fix` has no limits unless it sets them, and here a model still does the work. */
export const MODEL_LIMITS: Settings = { maxFixFiles: 20, maxFixLines: 600, maxFixShrink: 0.5, repairs: 1 };

/** The default fix, refused if it changed one of the parts that `protectedParts` picks out. `name` says what they are. */
export async function guardedFix(
  input: FixInput,
  name: string,
  protectedParts: (path: string, text: string) => string[],
): Promise<{ refused: string } | { left: LeftFinding[] }> {
  const { repo, unit } = input;
  const readParts = async (): Promise<string[]> => {
    const text = (await repo.exists(unit.path)) ? await repo.read(unit.path) : "";
    return protectedParts(unit.path, text).sort();
  };
  const before = await readParts();
  const result = await fix(input);
  const after = await readParts();
  if (isDeepStrictEqual(before, after)) return result;
  const changed = before.find((part) => !after.includes(part)) ?? after.find((part) => !before.includes(part));
  const shown = changed === undefined ? "" : `: ${JSON.stringify(changed.trim().slice(0, 80))}`;
  return { refused: `It changed ${name}, which this task leaves alone${shown}.` };
}
