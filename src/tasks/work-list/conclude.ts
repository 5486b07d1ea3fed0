import { type ConcludeInput, type Conclusion, type Finding, z } from "../../index.js";
import { AREA, editItem, type ItemEdit, type NewItem } from "./edit-items.js";
import { levelFor, limitsOf, needsIn, wasRaised } from "./limit-levels.js";
import { pathOf } from "./load-plan.js";
import { type Item, parseItems } from "./parse-items.js";
import { splitPrompt, splitSystem } from "./prompts.js";
import type { ItemUnit } from "./units.js";

/** `gaps` are the pieces of work that the judge found missing. */
export type NotDone = Finding & { gaps: string[]; fixable?: boolean };

type Input = ConcludeInput<unknown, unknown, ItemUnit, NotDone>;
type Ending = Conclusion & { edit?: ItemEdit };

export const MOST_ROUNDS = 2;
const MOST_GAPS = 8;

const partsSchema = z.object({
  items: z
    .array(
      z.object({
        work: z.string().regex(/\p{L}/u),
        doneWhen: z.string().regex(/\p{L}/u),
        areas: z.array(z.string()),
        after: z.array(z.number()),
      }),
    )
    .min(3)
    .max(8),
});

/** Writes into `items.md` what a turn came to: a tick, higher limits, a split, or items for a check's gaps. */
export async function conclude(input: Input): Promise<Conclusion | undefined> {
  const { repo, unit } = input;
  const path = pathOf(unit.slug, "items.md");
  const text = await repo.read(path);
  // Other turns may have moved its lines since `scope` ran.
  const { items } = parseItems(text);
  const item = items.find(({ id }) => id === unit.item.id);
  if (!item) return undefined;
  const { edit, ...conclusion } = await endingOf(input, item, freshIds(item, items));
  if (edit) await repo.write(path, editItem(text, item, edit));
  return conclusion;
}

async function endingOf(input: Input, item: Item, ids: () => string): Promise<Ending> {
  const { result } = input;
  if (result.kind === "clean" || result.kind === "fixed") {
    return { subject: `${item.id}: ${item.title}`, edit: { ticked: true, drop: ["rounds"] } };
  }
  if (item.check)
    return closeGaps(
      item,
      result.findings.flatMap(({ gaps }) => gaps),
      ids,
    );
  if (result.kind !== "declined" && result.kind !== "discarded") return {};

  const needs = result.kind === "declined" ? needsIn(result.reason) : result.size;
  if (!needs) return result.kind === "declined" ? { again: "last" } : {};
  // An agent that overran limits which were raised already has shown that the item is too much for one go.
  const level = result.kind === "declined" || !wasRaised(item) ? levelFor(limitsOf(item), needs) : undefined;
  if (!level) return item.split ? {} : split(input, item, result.reason, ids);
  return {
    subject: `Allow ${item.id} ${level.files} files and ${level.lines} lines`,
    again: "now",
    edit: { drop: ["big", "files", "lines"], add: [`[files=${level.files} lines=${level.lines}]`] },
  };
}

/** The item stays, after its parts, so that what waits for it goes on waiting, and its "Done when" is still judged. */
async function split({ agent, unit, note }: Input, item: Item, reason: string, nextId: () => string): Promise<Ending> {
  // A part sees nothing of its item, and would ask again what the reviewer has answered.
  const answer = note && `A reviewer said: ${note}`;
  const { output } = await agent.run({
    system: splitSystem(unit),
    prompt: splitPrompt(unit, reason, answer ?? ""),
    outputSchema: partsSchema,
    check: ({ items }) => {
      const area = items.flatMap(({ areas }) => areas).find((each) => !AREA.test(each));
      if (area !== undefined) return `${JSON.stringify(area)} is not an area. Give one relative path in each.`;
      const early = items.findIndex(({ after }, index) =>
        after.some((each) => !Number.isInteger(each) || each < 1 || each > index),
      );
      return early < 0 ? undefined : `Part ${early + 1} may come only after earlier parts.`;
    },
  });
  const ids = output.items.map(nextId);
  const above = output.items.map(
    (part, index): NewItem => ({
      ...part,
      id: ids[index] ?? "",
      work: answer ? `${part.work.trim().replace(/\.?$/, ".")} ${answer}` : part.work,
      areas: part.areas.length > 0 ? part.areas : item.areas,
      after: [...item.after, ...part.after.flatMap((number) => ids[number - 1] ?? [])],
      tags: [...modelTags(item), "[split]"],
    }),
  );
  return {
    subject: `Split ${item.id} into ${ids.length} items`,
    again: "now",
    edit: { above, drop: ["after"], add: [`[after: ${[...item.after, ...ids].join(", ")}]`, "[split]"] },
  };
}

function closeGaps(check: Item, gaps: string[], nextId: () => string): Ending {
  const { id, rounds = 0 } = check;
  if (rounds >= MOST_ROUNDS) return {};
  // The last item takes whatever is over.
  const pieces = [...gaps.slice(0, MOST_GAPS - 1), gaps.slice(MOST_GAPS - 1).join(" ")].filter(Boolean);
  const above = pieces.map(
    (gap): NewItem => ({
      id: nextId(),
      work: `Close a gap that ${id} found. ${gap}`,
      doneWhen: `that gap is closed, as a step towards this: ${check.doneWhen}`,
      areas: check.areas,
      after: [],
      tags: modelTags(check),
    }),
  );
  const after = check.after.includes("*") ? check.after : [...check.after, ...above.map((item) => item.id)];
  return {
    subject: `Add ${above.map((item) => item.id).join(", ")} for what ${id} found`,
    again: "now",
    edit: {
      ticked: false,
      above,
      drop: ["after", "rounds"],
      add: [`[after: ${after.join(", ")}]`, `[rounds=${rounds + 1}]`],
    },
  };
}

function modelTags({ model, thinking }: Item): string[] {
  return [model && `[model: ${model}]`, thinking && `[thinking: ${thinking}]`].flatMap((tag) => tag || []);
}

/** Gives A03.1, A03.2 and so on, leaving out those that the list has. */
function freshIds({ id }: Item, items: readonly Item[]): () => string {
  const used = new Set(items.map((item) => item.id.toLowerCase()));
  let number = 0;
  return () => {
    while (used.has(`${id}.${++number}`.toLowerCase()));
    return `${id}.${number}`;
  };
}
