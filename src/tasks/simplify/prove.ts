import {
  type FileUnit,
  type Finding,
  type GuardInput,
  type GuardResult,
  locateQuote,
  type Proof,
  type ProveFindingInput,
  type ProveFindingResult,
  type ProveFixInput,
  type ProveFixResult,
  type UnitInput,
} from "../../index.js";
import { type Suite, whyUntested } from "../find-test-suites.js";
import { languageOf, type Node, show } from "../syntax.js";
import { closeGap } from "./close-gap.js";
import type { Deletion } from "./deletions.js";
import { type SearchOptions, whyStillNeeded } from "./name-search.js";
import { type Change, OTHER_LANGUAGE, readChange } from "./read-change.js";
import { tryBreaks } from "./try-breaks.js";

/** Declines, before any test is run, a finding whose fix could not be proved. */
export async function proveFinding(
  input: ProveFindingInput<SearchOptions, Suite[], FileUnit, Finding>,
): Promise<ProveFindingResult> {
  const { task, shared, unit, repo, finding } = input;
  const untested = whyUntested(task, shared, unit);
  if (untested) return untested;
  if (!languageOf(unit.path)) return { declined: OTHER_LANGUAGE };
  const { quote = "", replacement } = finding;
  const text = await repo.read(unit.path);
  const [span, ...others] = locateQuote(text, quote);
  if (replacement === undefined || !span || others.length > 0 || !text.startsWith(quote, span.start)) return undefined;

  const edited = text.slice(0, span.start) + replacement + text.slice(span.start + quote.length);
  const reading = await readChange(unit.path, text, edited);
  // An edit that does not parse fails the tests, and then gets a repair.
  if ("doubt" in reading) return reading.isUnreadable ? undefined : { declined: reading.doubt };
  const needed = await whyNamesStay(input, reading);
  return needed ? { declined: needed } : undefined;
}

/** Reads each edit alone, so that a sound one cannot carry its neighbour. */
export async function guard({ unit, path, before, after }: GuardInput<SearchOptions, Suite[]>): Promise<GuardResult> {
  // `writes` refuses a change to another file, or else `proveFix` does.
  if (path !== unit.path) return undefined;
  const text = closeGap(before, after);
  const reading = await readChange(path, before, text);
  if ("doubt" in reading && !reading.isUnreadable) return { refused: reading.doubt };
  return text === after ? undefined : { text };
}

export async function proveFix(
  input: ProveFixInput<SearchOptions, Suite[], FileUnit, Finding>,
): Promise<ProveFixResult> {
  const { unit, repo, before, files, findings, task, runVerify } = input;
  const other = files.find((path) => path !== unit.path);
  if (other) return { refused: `It changed ${other}. Only a change to ${unit.path} can be proved.` };
  if (!(await repo.exists(unit.path))) return { declined: "A file may be loaded without being named, so it stays." };
  const change = await readChange(unit.path, await before.repo.read(unit.path), await repo.read(unit.path));
  if ("doubt" in change) return { declined: change.doubt };
  const needed = await whyNamesStay(input, change);
  if (needed) return { declined: needed };

  const shown = change.deletions.map((deletion) => ({ code: [deletion.statement], says: describe(deletion) }));
  if (change.rewrites.length > 0) {
    const noticed = await tryBreaks(runVerify, change);
    if ("doubt" in noticed) return { declined: noticed.doubt };
    const { inOldCode, inNewCode, example } = noticed;
    const says = `No signature changes. The tests failed for each break tried in this file's rewritten code (${inOldCode} in the old, ${inNewCode} in the new), as when ${example}.`;
    shown.unshift({ code: change.rewrites.flatMap(({ oldCode }) => oldCode), says });
  }

  const proofOf = ({ quote = "" }: Finding): Proof => {
    const spans = locateQuote(change.before.text, quote);
    const isQuoted = (node: Node): boolean => spans.some(({ start, end }) => start < node.end && node.start < end);
    const own = shown.filter(({ code }) => code.some(isQuoted));
    const sentences = (own.length > 0 ? own : shown).map(({ says }) => says);
    return { says: `The tests pass. ${sentences.join(" ")}`, command: task.verify.join(" && ") };
  };
  return { proofs: findings.map(proofOf) };
}

function whyNamesStay(
  { repo, options }: UnitInput<SearchOptions, Suite[]>,
  { after, deletions }: Change,
): Promise<string | undefined> {
  const names = deletions.flatMap((deletion) => deletion.names);
  return whyStillNeeded(repo, options, after, names);
}

function describe({ statement, names, unreachable }: Deletion): string {
  if (unreachable) return `The deleted ${show(statement)} ${unreachable}.`;
  const isOfFile = names.some(({ scope }) => scope === "local" || scope === "import");
  const list = names.map(({ name }) => `\`${name}\``).join(" or ");
  return `Nothing else in ${isOfFile ? "this file" : "the repository"} names the deleted ${list}.`;
}
