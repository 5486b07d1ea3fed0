import { type Files, z } from "../../index.js";
import { resolveOrder } from "./item-order.js";
import { unansweredQuestions } from "./open-questions.js";
import { type Fault, type Item, parseItems, splitLines } from "./parse-items.js";

export const FOLDER = ".tasks";

export type Plan = {
  slug: string;
  items: Item[];
  /** For each item's id, those of all the items that come before it. */
  after: Map<string, string[]>;
  allowedPaths: string[];
  /** `place` is the file and line that name the command. */
  checks: { command: string; place: string }[];
  parallel?: number;
  brief: string;
  rules: string;
  questions: string;
};

const WHOLE = "must be a whole number, 1 or more.";
const texts = z.union(
  [
    z
      .string()
      .trim()
      .min(1)
      .transform((one) => [one]),
    z.array(z.string().trim().min(1)),
  ],
  "must be a list of strings.",
);
const settingsSchema = z.strictObject(
  {
    $schema: z.string().optional(),
    allowedPaths: texts.refine((paths) => paths.length > 0, "must name at least one folder or glob."),
    checks: texts.default([]),
    parallel: z
      .union([z.boolean().transform((on) => (on ? undefined : 1)), z.coerce.number().int(WHOLE).min(1, WHOLE)], WHOLE)
      .optional(),
  },
  'The file holds an object whose keys are "allowedPaths", "checks" and "parallel".',
);

export const pathOf = (slug: string, file: string): string => `${FOLDER}/${slug}/${file}`;

/** The plan that the options or the instance's name choose, or else all that there are. */
export async function readPlans(repo: Files, chosen: string | undefined, instance: string): Promise<Plan[]> {
  const slugs = (await repo.list(`${FOLDER}/*/items.md`)).map((path) => path.split("/")[1] ?? "");
  const wanted = chosen ?? slugs.find((slug) => slug === instance);
  if (wanted !== undefined && !slugs.includes(wanted)) {
    throw new Error(
      `There is no ${pathOf(wanted, "items.md")}.${slugs.length > 0 ? ` The plans are ${slugs.join(", ")}.` : ""}`,
    );
  }
  const read = async (slug: string, file: string): Promise<string | undefined> =>
    (await repo.exists(pathOf(slug, file))) ? repo.read(pathOf(slug, file)) : undefined;
  return Promise.all(
    (wanted === undefined ? slugs : [wanted]).map((slug) => parsePlan(slug, (file) => read(slug, file))),
  );
}

/** Throws for an unsound plan, naming each line that makes it so. */
export async function parsePlan(slug: string, read: (file: string) => Promise<string | undefined>): Promise<Plan> {
  const clean = async (file: string): Promise<string> =>
    ((await read(file)) ?? "")
      .replace(/^\uFEFF/, "")
      .replace(/\r\n?/g, "\n")
      .trimEnd();
  const [brief, rules, questions] = [await clean("brief.md"), await clean("rules.md"), await clean("questions.md")];
  const { items, faults } = parseItems(await clean("items.md"));
  // An item that could not be read would be reported again as an unknown `after`.
  const order = faults.length > 0 ? { after: new Map(), faults } : resolveOrder(items);
  if (items.length + faults.length === 0) {
    order.faults.push({ line: 1, message: 'There is no item. Write each as "- [ ] A01 — What to do. Done when: …".' });
  }
  const { settings, faults: wrongSettings } = parseSettings(slug, await clean("task.json"));
  const placed = (file: string, found: Fault[]): string[] =>
    found.map(({ line, message }) => `${pathOf(slug, file)}:${line}: ${message}`);
  const problems = [
    ...placed("items.md", order.faults),
    ...placed("task.json", wrongSettings),
    ...placed("questions.md", unansweredQuestions(questions)),
  ];
  if (problems.length > 0 || !settings) throw new Error(`The plan is not sound.\n${problems.join("\n")}`);
  return { slug, items, after: order.after, ...settings, brief, rules, questions };
}

function parseSettings(
  slug: string,
  text: string,
): { settings?: Pick<Plan, "allowedPaths" | "checks" | "parallel">; faults: Fault[] } {
  const lineOf = (value: unknown): number =>
    splitLines(text).findIndex((line) => line.includes(JSON.stringify(value))) + 1 || 1;
  if (text === "")
    return {
      faults: [
        {
          line: 1,
          message: 'This file is missing or empty. Write { "allowedPaths": ["src"], "checks": ["npm test"] }.',
        },
      ],
    };
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    const position = Number(/position (\d+)/.exec(String(error))?.[1] ?? 0);
    const message = `This is not JSON, which has no comments and no comma after a last value. ${String(error).replace(/^\w+: /, "")}`;
    return { faults: [{ line: text.slice(0, position).split("\n").length, message }] };
  }
  const parsed = settingsSchema.safeParse(data);
  if (!parsed.success) {
    const faults = parsed.error.issues.map((issue) => {
      const key = "keys" in issue ? issue.keys[0] : issue.path[0];
      const message = "keys" in issue ? `is not a key. ${issue.message}` : issue.message;
      return { line: lineOf(key ?? ""), message: key === undefined ? message : `"${String(key)}" ${message}` };
    });
    return { faults };
  }
  const { allowedPaths, checks, parallel } = parsed.data;
  const placed = checks.map((command) => ({ command, place: `${pathOf(slug, "task.json")}:${lineOf(command)}` }));
  return {
    settings: { allowedPaths: allowedPaths.map((path) => path.replace(/^\.\/?$/, "**")), checks: placed, parallel },
    faults: [],
  };
}
