import type { Files, FileUnit, Finding, Proof, ProveFixInput, ProveFixResult } from "../../index.js";
import { findDeletedCode } from "./deletion.js";
import { findIdleUse } from "./idle-use.js";
import { type ChangedFile, findNewWarnings } from "./new-warnings.js";
import { type KnownLinter, LinterFailure } from "./read-output.js";
import { type Report, runLinters, warningsOf } from "./run-linters.js";
import { toFindings } from "./to-findings.js";
import { describeWarning, type Warning } from "./warning.js";

type Input = ProveFixInput<unknown, unknown, FileUnit, Finding>;

const WARNINGS_SHOWN = 5;

/** A fix has to keep the code, end a warning, and cause none in any file. */
export async function proveLinterFix(linters: readonly KnownLinter[], input: Input): Promise<ProveFixResult> {
  const { unit, findings, repo, hash, task } = input;
  const before = await runLinters(linters, input.before);
  const textBefore = await input.before.repo.read(unit.path);
  const earlier = toFindings(warningsOf(before, unit.path), textBefore, findings, hash);
  const changed = await changedFiles(input);
  const deleted = await whatIsDeleted(input, changed, earlier);
  if (deleted) return { refused: `It deletes ${deleted}. Mend the code, or leave the warning and say why.` };
  const textAfter = await repo.read(unit.path);
  const idle = findIdleUse(unit.path, textBefore, textAfter, earlier);
  if (idle)
    return { refused: `It only exports, prints or mentions ${idle}, which is unused. Remove it, or say why not.` };

  let after: Report[];
  try {
    after = await runLinters(linters, input);
  } catch (error) {
    if (error instanceof LinterFailure) return { refused: `With the fix, the linter fails. ${error.message}` };
    throw error;
  }
  const caused = findNewWarnings(allWarnings(before), allWarnings(after), changed);
  if (caused.length > 0) {
    return { refused: `It causes a new warning: ${caused.slice(0, WARNINGS_SHOWN).map(describeWarning).join("\n")}` };
  }

  const remaining = toFindings(warningsOf(after, unit.path), textAfter, earlier, hash);
  const proofs = findings.map(({ ruleId, discriminator }): Proof | undefined => {
    if (remaining.some((each) => each.discriminator === discriminator)) return undefined;
    const index = before.findIndex((report) => warningsOf([report], unit.path).some(({ rule }) => rule === ruleId));
    const counts = `Warnings went from ${before[index]?.warnings.length} to ${after[index]?.warnings.length}, and none is new.`;
    const command = [before[index]?.command, ...task.verify].join("; ");
    return { says: task.verify.length > 0 ? `${counts} It passed verify.` : counts, command };
  });
  return proofs.some(Boolean) ? { proofs } : { refused: "The linter still reports it." };
}

function allWarnings(reports: readonly Report[]): Warning[] {
  return reports.flatMap(({ warnings }) => warnings);
}

async function changedFiles({ files, repo, before }: Input): Promise<Map<string, ChangedFile>> {
  const textOf = async (from: Files, path: string): Promise<string> =>
    (await from.exists(path)) ? from.read(path) : "";
  const changed = new Map<string, ChangedFile>();
  for (const path of files)
    changed.set(path, { before: await textOf(before.repo, path), after: await textOf(repo, path) });
  return changed;
}

async function whatIsDeleted(
  { unit, repo }: Input,
  changed: ReadonlyMap<string, ChangedFile>,
  findings: Finding[],
): Promise<string | undefined> {
  for (const [path, { before, after }] of changed) {
    if (!(await repo.exists(path))) return path;
    const line = findDeletedCode(path, before, after, path === unit.path ? findings : []);
    if (line) return `${JSON.stringify(line.slice(0, 80))} from ${path}`;
  }
  return undefined;
}
