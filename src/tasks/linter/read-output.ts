import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { type ExecResult, type Linter, type LinterFormat, z } from "../../index.js";
import { parseEslint } from "./formats/eslint.js";
import { parseLines } from "./formats/lines.js";
import { parseRdjson } from "./formats/rdjson.js";
import { parseRuff } from "./formats/ruff.js";
import { parseSarif } from "./formats/sarif.js";
import type { Warning } from "./warning.js";

/** `highestStatus` is given where we know which statuses only mean that there are warnings. */
export type KnownLinter = Linter & { highestStatus?: number };

/** Above this, the shell says that a program is missing or was killed. */
const HIGHEST_OWN_STATUS = 125;
const NOT_FOUND = 127;
const OUTPUT_SHOWN = 1500;

const JSON_FORMATS = { sarif: parseSarif, rdjson: parseRdjson, eslint: parseEslint, ruff: parseRuff };

/** The linter gave no result that can be trusted. */
export class LinterFailure extends Error {}

/** The warnings, with paths from `root`, the folder in which the linter ran. Throws rather than take a failure for a clean result. */
export function readOutput(linter: KnownLinter, result: Omit<ExecResult, "output">, root: string): Warning[] {
  const { command, format, highestStatus = HIGHEST_OWN_STATUS } = linter;
  const { status, timedOut, stdout = "", stderr = "" } = result;
  const printed = stripVTControlCharacters(`${stdout}\n${stderr}`).trim();
  const failure = (what: string): LinterFailure =>
    new LinterFailure(`The linter \`${command}\` ${what}${printed && `\n${printed.slice(-OUTPUT_SHOWN)}`}`);

  if (timedOut) throw failure("timed out.");
  if (status === NOT_FOUND) throw failure("was not found. Install it in an earlier step, or set linter in the target.");
  if (status === null || status > highestStatus) throw failure(`failed with exit status ${status ?? "unknown"}.`);
  let warnings: Warning[];
  try {
    warnings = format === "lines" ? parseLines(printed) : JSON_FORMATS[format](JSON.parse(stdout));
  } catch (error) {
    throw failure(`printed what cannot be read as ${format}. ${whyUnreadable(error, format)}`);
  }
  if (status !== 0 && warnings.length === 0) throw failure(`failed with exit status ${status}, and gave no warning.`);
  // The workbench is another folder in each run, so its name must not become part of a finding.
  const clean = (text: string): string => text.replaceAll(`${root}/`, "");
  return warnings.map((warning) => ({
    ...warning,
    path: fromRoot(root, warning.path),
    message: clean(warning.message),
    explanation: warning.explanation && clean(warning.explanation),
  }));
}

function whyUnreadable(error: unknown, format: LinterFormat): string {
  if (error instanceof SyntaxError) return "It is not JSON.";
  if (error instanceof z.ZodError) return `It is JSON, but not in the format ${format}.`;
  return error instanceof Error ? error.message : String(error);
}

function fromRoot(root: string, written: string): string {
  const path = written.startsWith("file:") ? fileURLToPath(new URL(written, "file:///")) : written;
  return posix.relative(root, posix.resolve(root, path));
}
