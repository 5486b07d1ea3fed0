import { type ConcludeInput, type Conclusion, type Finding, z } from "../../index.js";
import { editItem, type ItemEdit, type NewItem, problemWithAreas } from "./edit-items.js";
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

/** Writes into `items.md` what an attempt came to: a tick, higher limits, a split, or items for a check's gaps. */
export async function conclude(input: Input): Promise<Conclusion | undefined> {
  const { repo, unit } = input;
  const path = pathOf(unit.slug, "items.md");
  const text = await repo.read(path);
  // Other items' attempts may have moved its lines since `scope` ran.
  const { items } = parseItems(text);
  const item = items.find(({ id }) => id === unit.item.id);
  if (!item) return undefined;
  const { edit, ...conclusion } = await endingOf(input, item, freshIds(item, items));
  if (edit) await repo.write(path, editItem(text, item, edit));
  return conclusion;
}

async function endingOf(input: Input, item: Item, nextId: () => string): Promise<Ending> {
  const { result } = input;
  if (result.kind === "clean" || result.kind === "fixed") {
    return { subject: `${item.id}: ${item.title}`, edit: { ticked: true, drop: ["rounds"] } };
  }
  if (item.check) {
    const gaps = result.findings.flatMap((finding) => finding.gaps);
    return addItemsForGaps(item, gaps, nextId);
  }
  if (result.kind !== "declined" && result.kind !== "discarded") return {};

  const needs = result.kind === "declined" ? needsIn(result.reason) : result.size;
  if (!needs) return result.kind === "declined" ? { again: "last" } : {};
  // An agent that overran limits which were raised already has shown that the item is too much for one attempt.
  const mayRaise = result.kind === "declined" || !wasRaised(item);
  const level = mayRaise ? levelFor(limitsOf(item), needs) : undefined;
  if (!level) return item.split ? {} : split(input, item, result.reason, nextId);
  return {
    subject: `Allow ${item.id} ${level.files} files and ${level.lines} lines`,
    again: "now",
    edit: { drop: ["big", "files", "lines"], add: [`[files=${level.files} lines=${level.lines}]`] },
  };
}

/** The item stays in the list, after its parts. So other items still wait for it, and its "Done when" is still judged. */
async function split({ agent, unit, note }: Input, item: Item, reason: string, nextId: () => string): Promise<Ending> {
  // Whoever does a part never sees the whole item, so each part repeats the reviewer's answer.
  const answer = note && `A reviewer said: ${note}`;
  const { output } = await agent.run({
    system: splitSystem(unit),
    prompt: splitPrompt(unit, reason, answer ?? ""),
    outputSchema: partsSchema,
    check: ({ items }) => problemWithAreas(items) ?? problemWithOrder(items),
  });
  const ids = output.items.map(nextId);
  const above = output.items.map(
    (part, index): NewItem => ({
      ...part,
      id: ids[index] ?? "",
      work: answer ? `${part.work.trim().replace(/\.?$/, ".")} ${answer}` : part.work,
      areas: part.areas.length > 0 ? part.areas : item.areas,
      after: [...item.after, ...part.after.map((number) => ids[number - 1]).filter((id) => id !== undefined)],
      tags: [...modelTags(item), "[split]"],
    }),
  );
  return {
    subject: `Split ${item.id} into ${ids.length} items`,
    again: "now",
    edit: { above, drop: ["after"], add: [`[after: ${[...item.after, ...ids].join(", ")}]`, "[split]"] },
  };
}

/** Parts name each other by their numbers, counted from 1. */
function problemWithOrder(parts: readonly { after: number[] }[]): string | undefined {
  for (const [index, { after }] of parts.entries()) {
    const allEarlier = after.every((number) => Number.isInteger(number) && number >= 1 && number <= index);
    if (!allEarlier) return `Part ${index + 1} may come only after earlier parts.`;
  }
  return undefined;
}

function addItemsForGaps(check: Item, gaps: string[], nextId: () => string): Ending {
  const { id, rounds = 0 } = check;
  if (rounds >= MOST_ROUNDS) return {};
  // The last item takes all the remaining gaps.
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
  const tags: string[] = [];
  if (model) tags.push(`[model: ${model}]`);
  if (thinking) tags.push(`[thinking: ${thinking}]`);
  return tags;
}

/** Gives A03.1, A03.2 and so on, leaving out those that the list has. */
function freshIds({ id }: Item, items: readonly Item[]): () => string {
  const used = new Set(items.map((item) => item.id.toLowerCase()));
  let number = 0;
  return () => {
    number++;
    while (used.has(`${id}.${number}`.toLowerCase())) number++;
    return `${id}.${number}`;
  };
}
