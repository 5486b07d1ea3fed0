import { resolveOrder } from "./item-order.js";
import { unansweredQuestions } from "./open-questions.js";
import { type Fault, type Item, parseItems } from "./parse-items.js";
import { type PlanSettings, parseSettings } from "./plan-settings.js";

export const FOLDER = ".tasks";

export type Plan = PlanSettings & {
  /** The name of the plan's folder. */
  slug: string;
  items: Item[];
  /** For each item's id, those of all the items that come before it. */
  after: Map<string, string[]>;
  brief: string;
  rules: string;
  questions: string;
};

/** As much of a `repo` as reading plans takes. */
export type PlanFiles = {
  list(glob: string): Promise<string[]>;
  exists(path: string): Promise<boolean>;
  read(path: string): Promise<string>;
};

export function pathOf(slug: string, file: string): string {
  return `${FOLDER}/${slug}/${file}`;
}

/** The plan that the options or the instance's name choose, or else all that there are. */
export async function readPlans(repo: PlanFiles, chosen: string | undefined, instance: string): Promise<Plan[]> {
  const slugs = (await repo.list(`${FOLDER}/*/items.md`)).map((path) => path.split("/")[1] ?? "");
  const wanted = chosen ?? slugs.find((slug) => slug === instance);
  if (wanted !== undefined && !slugs.includes(wanted)) {
    const others = slugs.length > 0 ? ` The plans are ${slugs.join(", ")}.` : "";
    throw new Error(`There is no ${pathOf(wanted, "items.md")}.${others}`);
  }
  const read = async (slug: string, file: string): Promise<string | undefined> =>
    (await repo.exists(pathOf(slug, file))) ? repo.read(pathOf(slug, file)) : undefined;
  const toRead = wanted === undefined ? slugs : [wanted];
  return Promise.all(toRead.map((slug) => parsePlan(slug, (file) => read(slug, file))));
}

/** Throws for an unsound plan, naming each line that makes it so. */
export async function parsePlan(slug: string, read: (file: string) => Promise<string | undefined>): Promise<Plan> {
  const readText = async (file: string): Promise<string> => normalise((await read(file)) ?? "");
  const brief = await readText("brief.md");
  const rules = await readText("rules.md");
  const questions = await readText("questions.md");
  const { items, after, faults: itemFaults } = parseOrderedItems(await readText("items.md"));
  const { settings, faults: settingsFaults } = parseSettings(await readText("task.json"));

  const describe = (file: string, faults: Fault[]): string[] =>
    faults.map(({ line, message }) => `${pathOf(slug, file)}:${line}: ${message}`);
  const problems = [
    ...describe("items.md", itemFaults),
    ...describe("task.json", settingsFaults),
    ...describe("questions.md", unansweredQuestions(questions)),
  ];
  if (problems.length > 0 || !settings) throw new Error(`The plan is not sound.\n${problems.join("\n")}`);
  return { slug, items, after, ...settings, brief, rules, questions };
}

/** A plan's texts go into its units' hashes, which must not depend on the editor that saved them. */
function normalise(text: string): string {
  return text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .trimEnd();
}

function parseOrderedItems(text: string): Pick<Plan, "items" | "after"> & { faults: Fault[] } {
  const { items, faults } = parseItems(text);
  if (items.length === 0 && faults.length === 0) {
    faults.push({ line: 1, message: 'There is no item. Write each as "- [ ] A01 — What to do. Done when: …".' });
  }
  // An item that could not be read would be reported again as an unknown `after`.
  if (faults.length > 0) return { items, after: new Map(), faults };
  return { items, ...resolveOrder(items) };
}
