import type { FileUnit, GuardInput, GuardResult, Linter, PrepareInput, Repo, Task } from "../../index.js";
import { handWrittenPayload } from "../skip-generated-files.js";
import { findLinters } from "./find-linters.js";
import { proveLinterFix } from "./prove-fix.js";
import type { KnownLinter } from "./read-output.js";
import { runLinters, warningsOf } from "./run-linters.js";
import { howItSilences, isLinterSetting } from "./silencing.js";
import { toFindings } from "./to-findings.js";
import { kindOf } from "./warning.js";

type Payload = { path: string; content: string; warnings: string };
type LinterTask = Task<Record<string, unknown>, unknown, FileUnit, Payload>;
type Hooks = Pick<LinterTask, "filterFiles" | "scope" | "contentHash" | "payload" | "judge" | "guard" | "proveFix">;

export const HINTS = `The findings are a linter's warnings. Mend the cause of each, and keep what the code does.

A fix is refused if it only quietens the linter: by a comment such as noqa or eslint-disable, a setting, a cast, any or Any, a non-null assertion, or an underscore for a name. It is also refused if it deletes code that the warning does not call needless, or causes a warning in any file. Of an unused variable, keep the call that gave its value. Where there is no such fix, leave the finding and say why.`;

/** A task's hooks, with linters in the judge's place. Its own `filterFiles`, `guard` and `proveFix` still have their say. */
export function withLinters(setting: readonly Linter[] | "auto", { contentHash: _, ...own }: Hooks): Hooks {
  // They are found once, on the files as the run begins, so that no fix can change which there are.
  let found: Promise<readonly KnownLinter[]> | undefined;
  const lintersOf = async (repo: Repo): Promise<readonly KnownLinter[]> => {
    if (setting !== "auto") return setting;
    found ??= findLinters(repo);
    return found;
  };

  return {
    ...own,
    // Only a file with warnings is a unit, so the others cost nothing.
    async scope(input) {
      const { repo, include, exclude } = input;
      const warned = await survey(await lintersOf(repo), input);
      const paths = (await repo.list(include, { ignore: exclude })).filter((path) => Object.hasOwn(warned, path));
      const chosen = (await own.filterFiles?.({ ...input, paths })) ?? paths;
      return chosen.map((path) => ({ key: path, path }));
    },
    // This is hashed. So a change to another file or to the linter's settings makes a unit due only if its warnings change.
    async payload(input) {
      const warned = await survey(await lintersOf(input.repo), input);
      return { ...(await handWrittenPayload(input)), warnings: warned[input.unit.path] ?? "" };
    },
    async judge(input) {
      const { repo, unit, payload, openFindings, priorDecisions, hash } = input;
      const warnings = warningsOf(await runLinters(await lintersOf(repo), input), unit.path);
      const rejected = priorDecisions.filter(({ expired }) => !expired);
      const findings = toFindings(warnings, payload.content, [...openFindings, ...rejected], hash);
      return isLinterSetting(unit.path) ? findings.map((finding) => ({ ...finding, fixable: false })) : findings;
    },
    guard: async (input) => guard(await lintersOf(input.repo), input) ?? own.guard?.(input),
    async proveFix(input) {
      const result = await proveLinterFix(await lintersOf(input.before.repo), input);
      if (!("proofs" in result) || !own.proveFix) return result;
      const further = await own.proveFix(input);
      if (!("proofs" in further)) return further;
      const proofs = result.proofs.map((proof, index) => {
        const other = further.proofs[index];
        return proof && other && { ...proof, says: `${proof.says} ${other.says}` };
      });
      return { proofs };
    },
  };
}

/** For each file that has warnings, a hash of them. It is remembered, so that an idle run starts no linter. */
function survey(linters: readonly KnownLinter[], input: PrepareInput): Promise<Readonly<Record<string, string>>> {
  return input.remember("warnings", async () => {
    const kinds = new Map<string, string[]>();
    for (const warning of (await runLinters(linters, input)).flatMap(({ warnings }) => warnings)) {
      if (!kinds.has(warning.path)) kinds.set(warning.path, []);
      kinds.get(warning.path)?.push(`${warning.line} ${kindOf(warning)}`);
    }
    return Object.fromEntries([...kinds].map(([path, said]) => [path, input.hash(said.sort().join("\n"))]));
  });
}

function guard(linters: readonly Linter[], { unit, path, before, after }: GuardInput): GuardResult {
  const words = linters.flatMap(({ command }) => command.split(/[\s="']+/));
  const isNamedInCommand = path !== unit.path && words.some((word) => word.replace(/^\.\//, "") === path);
  if (isLinterSetting(path) || isNamedInCommand)
    return { refused: `It changes ${path}, which decides what the linter reports.` };
  const how = howItSilences(path, before, after);
  return how
    ? { refused: `It silences the linter with ${how}. Mend the cause, or leave the warning and say why.` }
    : undefined;
}
