import type { Refusal } from "../unit/proposal.js";

export type Sifted<Item, Passed> = {
  kept: Item[];
  /** What the check gave for exactly the kept items. Undefined if there are none. */
  passed?: Passed;
  refused: Map<Item, Refusal>;
};

/**
 * Finds items that pass a check together, by halving those that fail. Each check is of the items kept so far plus some
 * more, so the kept ones have always passed as a whole. After `mostChecks`, whatever is still in doubt is refused.
 */
export async function keepPassing<Item, Passed extends object>(
  items: readonly Item[],
  check: (items: Item[]) => Promise<Passed | Refusal>,
  mostChecks: number,
): Promise<Sifted<Item, Passed>> {
  const sifted: Sifted<Item, Passed> = { kept: [], refused: new Map() };
  let checks = 0;

  /** `known` is given where this very check is known to fail. `inDoubt` is why a larger group failed. */
  async function sift(group: Item[], inDoubt?: Refusal, known?: Refusal): Promise<void> {
    let refusal = known ?? (checks >= mostChecks ? inDoubt : undefined);
    if (!refusal) {
      checks++;
      const result = await check([...sifted.kept, ...group]);
      if (!("reason" in result)) {
        sifted.kept.push(...group);
        sifted.passed = result;
        return;
      }
      refusal = result as Refusal;
    }
    if (group.length === 1 || checks >= mostChecks) {
      for (const item of group) sifted.refused.set(item, refusal);
      return;
    }
    const half = Math.ceil(group.length / 2);
    const keptBefore = sifted.kept.length;
    await sift(group.slice(0, half), refusal);
    const keptAllOfFirst = sifted.kept.length === keptBefore + half;
    await sift(group.slice(half), refusal, keptAllOfFirst ? refusal : undefined);
  }

  if (items.length > 0) await sift([...items]);
  return sifted;
}
