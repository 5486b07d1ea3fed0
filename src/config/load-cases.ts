import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { CaseRun } from "../api/case.js";
import { messageOf, UserError } from "../core/errors.js";
import { compare } from "../core/hash.js";
import { isRecord } from "../core/is-record.js";
import { isHidden } from "../core/paths.js";
import { errorAt } from "./error-location.js";
import { importDefault } from "./import-code.js";
import { parseYaml } from "./parse-yaml.js";
import { namesIn, readText, shown, statOf } from "./read-files.js";
import { anyText, either, list, number, parse, section, taskOptions, text } from "./value-schemas.js";

const LAYOUT = "A case is a folder, cases/<name>/, that holds case.yml and files/.";

const threshold = number("a number from 0 to 1", (value) => value >= 0 && value <= 1);
const scorer = z.custom<(run: CaseRun) => unknown>((value) => typeof value === "function", "must be a function.");
const phrase = anyText.min(1, "is empty. Give it a value, or remove it.");
const path = text.transform((written) => written.replace(/^\.\//, ""));
const isInside = (name: string): boolean => !/^[/\\]|^[a-z]:|(^|[/\\])\.\.([/\\]|$)/i.test(name) && !isHidden(name);

const assertion = either(
  (value) => isRecord(value) && "score" in value,
  section({ name: text, score: scorer, passThreshold: threshold.optional() }),
  z.preprocess(
    (value) => (isRecord(value) ? value : { question: value }),
    section({ question: text, passThreshold: threshold.optional() }),
  ),
);

export const caseShape = {
  findings: list(
    section({ unit: path.optional(), rule: text, quote: text.optional() }, { ruleId: 'Write "rule".' }),
  ).optional(),
  after: z
    .record(
      path,
      section({ contains: list(phrase).optional(), lacks: list(phrase).optional() }).refine(
        ({ contains, lacks }) => contains ?? lacks,
        'needs "contains" or "lacks".',
      ),
      'must map each path to what it "contains" or "lacks".',
    )
    .optional(),
  assertions: list(assertion).optional(),
  passThreshold: threshold.optional(),
  options: taskOptions.optional(),
  verify: list(text).optional(),
};

// "findings:" with nothing after it asks for a clean result, whereas other empty keys count as not given.
export const caseSchema = z.preprocess(
  (value) => (isRecord(value) && value.findings === null ? { ...value, findings: [] } : value),
  section(caseShape),
);

const texts = z
  .record(z.string(), anyText, "must map paths to their text.")
  .refine((files) => Object.keys(files).every(isInside), "must have relative paths that stay inside the case.");

const generatedSchema = section({ name: text, files: texts, previous: texts.optional(), ...caseShape });

const arrayOrFunction = z.custom<unknown>(
  (value) => Array.isArray(value) || typeof value === "function",
  "must be an array, or a function that gives one.",
);
const moduleSchema = section({ cases: arrayOrFunction.optional(), assertions: arrayOrFunction.optional() });

export type Expectations = z.output<typeof caseSchema>;
export type CheckedAssertion = z.output<typeof assertion>;

/** A directory to copy, or the texts themselves. */
export type CaseFiles = string | Record<string, string>;
export type WrittenCase = Expectations & { name: string; files: CaseFiles; previous?: CaseFiles };
/** One that cannot be read is an errored case, and stops no other. */
export type BrokenCase = { name: string; error: string };

/** A file of code in `cases/`. Its `assertions` apply to every case of the task. */
type CaseModule = { file: string; cases: WrittenCase[]; assertions: unknown };

/** The cases in a task's `cases/`, by name: a folder for each, and those that modules there generate. */
export async function loadCases(top: string, directory: string): Promise<(WrittenCase | BrokenCase)[]> {
  const written: WrittenCase[] = [];
  const broken: BrokenCase[] = [];
  const modules: CaseModule[] = [];
  for (const name of namesIn(directory).sort(compare)) {
    const path = join(directory, name);
    if (/^[._]|^node_modules$|\.d\.m?ts$/.test(name)) continue;
    try {
      if (statOf(path)?.isDirectory()) written.push(await readCase(top, path, name));
      else if (/\.m?[jt]s$/i.test(name)) modules.push(await readModule(top, path));
      else if (/\.ya?ml$/i.test(name)) throw errorAt(shown(top, path), undefined, LAYOUT);
    } catch (error) {
      broken.push({ name, error: messageOf(error) });
    }
  }
  const all = [...written, ...modules.flatMap(({ cases }) => cases)];
  const completed = all.map(async (each, index) => {
    try {
      if (all.findIndex(({ name }) => name === each.name) < index) throw new UserError("Another case has this name.");
      return await withSharedAssertions(each, modules);
    } catch (error) {
      return { name: each.name, error: messageOf(error) };
    }
  });
  return [...(await Promise.all(completed)), ...broken].sort((a, b) => compare(a.name, b.name));
}

async function readCase(top: string, folder: string, name: string): Promise<WrittenCase> {
  const names = (await readdir(folder)).filter((each) => /^case\.ya?ml$/i.test(each));
  const files = join(folder, "files");
  const fault = (message: string): UserError => errorAt(shown(top, folder), undefined, `${message} ${LAYOUT}`);
  if (names.length !== 1) throw fault(names.length > 1 ? `It has ${names.join(" and ")}.` : "It has no case.yml.");
  if (!statOf(files)?.isDirectory()) throw fault("It has no files/.");
  const path = join(folder, ...names);
  const { data, origin } = parseYaml(readText(top, path), shown(top, path));
  const previous = statOf(join(folder, "previous"))?.isDirectory() ? join(folder, "previous") : undefined;
  return { ...parse(caseSchema, data, origin), name, files, previous };
}

async function readModule(top: string, path: string): Promise<CaseModule> {
  const file = shown(top, path);
  const { cases = [], assertions = [] } = parse(moduleSchema, await importDefault(top, path, "defineCases"), { file });
  const made = typeof cases === "function" ? await cases() : cases;
  const generated = parse(section({ cases: list(generatedSchema) }), { cases: made }, { file });
  return { file, assertions, cases: generated.cases };
}

async function withSharedAssertions(written: WrittenCase, modules: CaseModule[]): Promise<WrittenCase> {
  const assertions = [...(written.assertions ?? [])];
  for (const { file, assertions: shared } of modules) {
    const made = typeof shared === "function" ? await shared({ name: written.name }) : shared;
    assertions.push(...parse(section({ assertions: list(assertion) }), { assertions: made }, { file }).assertions);
  }
  if (!written.findings && Object.keys(written.after ?? {}).length + assertions.length === 0) {
    throw new UserError('The case checks nothing. Give it findings, after or assertions; "findings: []" means clean.');
  }
  return { ...written, assertions };
}
