import { posix } from "node:path";
import { fromRoot, fromTop } from "../../core/paths.js";
import { pathsOf } from "../../diff/patch.js";
import { namesScript, programsRunBy, scriptsOf, withScriptsReached } from "../../instance/check-scripts.js";
import { changesCheckSettings } from "../../instance/check-settings.js";
import { instanceFor } from "../../instance/unit-overrides.js";
import { isNamedOutright } from "../../instance/writable-paths.js";
import type { Attempt } from "../unit/attempt-context.js";
import type { Proposal } from "../unit/proposal.js";

const TEST_FILE = /(?:^|[/._-])(?:tests?|spec)[/._-]/;

/** A fix that changes what decides its check could pass whatever else it does. Only naming the file allows that. */
export async function whyItChangesItsCheck({ run, unit }: Attempt, proposal: Proposal): Promise<string | undefined> {
  const { root, verifyCommands, traits, addOnly } = instanceFor(run.services.instance, unit);
  const { format, checks } = run.readiness.projectChecks;
  const commands = [...format, ...checks, ...verifyCommands];
  const isCheckedByCode = traits.verifiesWith === "hook" || traits.provesFixes;
  if (commands.length === 0 && !isCheckedByCode) return undefined;
  // There is no telling which scripts a hook runs, and commands that were found may have been taken from any.
  const anyScriptCounts = isCheckedByCode || traits.verifiesWith === "found commands" || traits.findsChecks;

  const { before, after } = proposal;
  const reached = withScriptsReached(commands, scriptsOf(await before.textIfAny(fromTop(root, "package.json"))));
  const programs = new Set(reached.flatMap(programsRunBy));
  for (const path of pathsOf(proposal)) {
    const name = fromRoot(root, path) ?? path;
    if (isNamedOutright(run.services.instance, unit, name)) continue;
    const refusal = (what: string): string =>
      `It changed ${what}, which decides how the fix is checked. That is allowed only where writes names ${name} itself.`;
    // A command may run a file of tests directly, and adding a test to it is what such a task is for.
    if (programs.has(name) && !(addOnly && TEST_FILE.test(name))) return refusal(name);
    const [oldText, newText] = await Promise.all([before.textIfAny(path), after.textIfAny(path)]);
    if (await changesCheckSettings(name, oldText, newText)) return refusal(`a tool's settings in ${name}`);
    if (posix.basename(name) !== "package.json" || oldText === undefined) continue;
    const script = changedScript(oldText, newText, reached, anyScriptCounts);
    if (script) return refusal(`the script "${script}" in ${name}`);
  }
  return undefined;
}

/** A script of this manifest that the commands lead to, and that was changed, added or removed. */
function changedScript(
  oldText: string,
  newText: string | undefined,
  commands: readonly string[],
  anyScriptCounts: boolean,
): string | undefined {
  const oldScripts = scriptsOf(oldText);
  const newScripts = scriptsOf(newText);
  const reached = withScriptsReached(anyScriptCounts ? [...commands, ...oldScripts.keys()] : commands, oldScripts);
  return [...oldScripts.keys(), ...newScripts.keys()].find(
    (name) => oldScripts.get(name) !== newScripts.get(name) && reached.some((command) => namesScript(command, name)),
  );
}
