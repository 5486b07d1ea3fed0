import type { Unit } from "../../api/task.js";
import { UserError } from "../../core/errors.js";
import { matcher } from "../../core/globs.js";
import { nearest } from "../../core/nearest.js";
import { fromRoot, stateDirectory } from "../../core/paths.js";
import type { Instance } from "../../instance/instance.js";
import type { Decision } from "../../state/entry.js";
import { ANY_RULE, MUTES_KEY } from "../../state/entry.js";
import type { State, World } from "../../state/world.js";
import { decisionsOf } from "../../state/world.js";

/**
 * A decision for a rule that the task lacks would silently do nothing, so it is an error. One that `reject` wrote is let
 * pass: its rule was right then, and it still protects its quote after the task has dropped that rule.
 */
export function checkRulesOfDecisions({ rules, traits, root, name }: Instance, state: State): void {
  if (traits.takesAnyRule) return;
  const known = Object.keys(rules);
  for (const { file, rule, finding, mute } of decisionsOf(state)) {
    if (finding !== undefined || (mute !== undefined && rule === ANY_RULE)) continue;
    if (known.some((each) => each.toLowerCase() === rule.toLowerCase())) continue;
    const meant = nearest(rule, known);
    throw new UserError(
      `${stateDirectory(root, name)}/decisions/${file} names the rule ${JSON.stringify(rule)}, which ${name} lacks. ` +
        `${meant ? `Did you mean "${meant}"? ` : ""}Write one of ${known.join(", ")}, or delete the file.`,
    );
  }
}

/** A mute whose glob matches nothing may be a slip, or its files may come later. So that is only a note. */
export function notesOnMutes({ units, files }: World, root: string, scope: readonly Unit[]): string[] {
  const matchesNothing = ({ mute = "" }: Decision): boolean => {
    const matches = matcher([mute]);
    return !scope.some(({ key }) => matches(key)) && !files.paths().some((path) => matches(fromRoot(root, path) ?? ""));
  };
  const unused = units.get(MUTES_KEY)?.decisions?.filter(matchesNothing) ?? [];
  return unused.map(({ file, mute }) => `decisions/${file} mutes ${mute}, which matches no file.`);
}
