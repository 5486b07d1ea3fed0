import { z } from "zod";
import { isRecord } from "../core/is-record.js";
import { agentSchema, agentShape } from "./agent-settings.js";
import { glob } from "./glob-schema.js";
import {
  anyText,
  either,
  flag,
  list,
  number,
  onDemand,
  oneOf,
  seconds,
  section,
  taskOptions,
  text,
  whole,
} from "./value-schemas.js";

const limit = (least: number): z.ZodType<number> =>
  number(
    `a whole number, ${least} or more, or Infinity for no limit`,
    (value) => value === Math.floor(value) && value >= least,
  );
const days = number("a number of days, such as 30", (value) => value >= 0);
const share = number("a share from 0 to 1, such as 0.5", (value) => (value >= 0 && value <= 1) || value === Infinity);

const ruleId = text.regex(/^[^,\n]*$/, "has several rules in one value. Write a list: [A, B].");

/** A map of descriptions, or a list whose items are ids or such maps. */
const rules = z.preprocess(
  (value) => {
    const items = Array.isArray(value) ? value : [value];
    const pairs = items.flatMap((item): [string, unknown][] =>
      isRecord(item) ? Object.entries(item) : [[`${item ?? ""}`, ""]],
    );
    return Object.fromEntries(pairs.map(([id, description]) => [id, description ?? ""]));
  },
  z.record(ruleId, anyText.trim(), 'needs an id for each rule, with no comma, as "TYPO: A misspelt word."'),
);

const NOT_A_VARIABLE = "must be names of variables, as [CI, TZ], or map them to values, as { TZ: UTC }.";
const variable = text.regex(/^[a-z_]\w*$/i, NOT_A_VARIABLE);

const sandbox = onDemand(() =>
  either(
    (value) => value === false || (typeof value === "string" && /^(?:none|false|off|no)$/i.test(value)),
    z.never(
      "cannot be turned off by a task or a target. Pass the flag --sandbox none, or set the Action's input sandbox: none.",
    ),
    section({
      network: flag.optional(),
      read: list(text).optional(),
      env: either(isRecord, z.record(variable, anyText.nullish(), NOT_A_VARIABLE), list(variable)).optional(),
    }),
  ),
);

const linter = onDemand(() =>
  either(
    (value) => typeof value === "string",
    z.literal("auto", 'must be auto, or a command and its format, as { command: "go vet ./...", format: lines }.'),
    list(section({ command: text, format: oneOf(["sarif", "rdjson", "lines", "eslint", "ruff"]) })).refine(
      (linters) => linters.length > 0,
      "is empty. Name a linter, or remove it.",
    ),
  ),
);

/** The settings that are data, which a task and a target's entry share. */
const sharedShape = {
  title: text.optional(),
  include: list(glob).optional(),
  rules: rules.optional(),
  ruleIds: list(ruleId).optional(),
  linter: linter.optional(),
  exclude: list(glob).optional(),
  writes: list(glob).optional(),
  verify: list(text).optional(),
  format: list(text).optional(),
  context: list(glob).optional(),
  conventions: list(glob).optional(),
  bookkeeping: list(glob).optional(),
  maxFailures: limit(1).optional(),
  maxUnits: limit(1).optional(),
  maxPending: limit(0).optional(),
  judges: oneOf(["whole", "changes"]).optional(),
  confirm: flag.optional(),
  recheckAfter: days.optional(),
  maxAge: days.optional(),
  concurrency: whole(1).optional(),
  maxFixFiles: limit(1).optional(),
  maxFixLines: limit(1).optional(),
  maxFixShrink: share.optional(),
  addOnly: flag.optional(),
  hookTimeout: seconds.optional(),
  verifyTimeout: seconds.optional(),
  repairs: whole(0).optional(),
  defaultOptions: taskOptions.optional(),
  sandbox: sandbox.optional(),
  pullRequest: onDemand(() =>
    section({
      title: text.optional(),
      labels: list(text).optional(),
      reviewers: list(text).optional(),
      draft: flag.optional(),
    }),
  ).optional(),
  commit: onDemand(() => section({ prefix: text.optional(), signoff: flag.optional() })).optional(),
  agent: agentSchema.optional(),
};

function belongUnder(parent: string, keys: string[]): Record<string, string> {
  return Object.fromEntries(keys.map((key) => [key, `Put it under "${parent}".`]));
}

const hints = {
  ...belongUnder("agent", Object.keys(agentShape)),
  ...belongUnder("pullRequest", ["labels", "reviewers", "draft"]),
  ignore: 'Write "exclude".',
  name: 'Write "title".',
};
const taskHints = { ...hints, options: 'A task has "defaultOptions"; "options" is for a target\'s entry.' };

const findingFields = z.record(text, z.record(text, z.unknown()), "must map names to JSON Schemas.");

const hook = z.custom<(input: unknown) => unknown>((value) => typeof value === "function", "must be a function.");

export const markdownTaskSchema = section({ ...sharedShape, id: text.optional() }, taskHints);

export const codeTaskShape = {
  ...sharedShape,
  id: text.optional(),
  prepare: hook.optional(),
  sharedHash: hook.optional(),
  filterFiles: hook.optional(),
  scope: hook.optional(),
  contentHash: hook.optional(),
  payload: hook.optional(),
  judge: hook.optional(),
  fix: hook.optional(),
  guard: hook.optional(),
  proveFinding: hook.optional(),
  proveFix: hook.optional(),
  findingFields: findingFields.optional(),
  preflight: hook.optional(),
  conclude: hook.optional(),
  progress: hook.optional(),
  findVerify: hook.optional(),
  findChecks: hook.optional(),
  findCheckouts: hook.optional(),
  verify: either((value) => typeof value === "function", hook, list(text)).optional(),
};
export const codeTaskSchema = section(codeTaskShape, taskHints);

export const entrySchema = section(
  { ...sharedShape, task: text.optional(), enabled: flag.optional(), options: taskOptions.optional() },
  { ...hints, root: "A root belongs to the whole target: put it at the top of the file." },
);

export type TaskSettings = z.output<z.ZodObject<typeof sharedShape>> & {
  findingFields?: z.output<typeof findingFields>;
};
export type EntrySettings = z.output<typeof entrySchema>;
