import { matcher } from "../core/globs.js";
import { nearest } from "../core/nearest.js";
import { fromRoot } from "../core/paths.js";
import { ANY_RULE } from "../state/entry.js";
import type { MuteScope } from "../state/mutes.js";
import { EVERYWHERE } from "../state/mutes.js";
import { waitingFindingsOf } from "../state/waiting.js";
import type { State, World } from "../state/world.js";
import { decisionsOf, dismissalsOf, findingsOf } from "../state/world.js";
import { bareGlob, looksLikeGlob } from "./patterns.js";

/** `used` is how many of the words were understood to say what is muted. In a comment, the reason follows them. */
export type ReadScope = ({ scope: MuteScope } | { problem: string }) & { used: number };

/** Reads `<rule> [glob]` or `<glob> [rule]`. A word that is not understood never makes the mute wider than was meant. */
export function readMuteScope([first, second]: readonly string[], world: World, root: string): ReadScope {
  if (first === undefined) return { problem: "It names no rule or glob.", used: 0 };
  const rules = knownRules(world);
  const name = bareGlob(first);
  const rule = rules.find((each) => each.toLowerCase() === name.toLowerCase());
  if (rule === undefined) {
    const glob = globFor(first, world, root);
    const ruleAfter = rules.find((each) => each === bareGlob(second ?? ""));
    if (glob !== undefined && ruleAfter !== undefined) return { scope: { rule: ruleAfter, glob }, used: 2 };
    if (glob !== undefined) return { scope: { rule: ANY_RULE, glob }, used: 1 };
    const meant = nearest(name, rules);
    const hint = meant ? ` Did you mean \`${meant}\`?` : "";
    return { problem: `\`${name}\` is neither a rule of this task nor a glob that matches a file.${hint}`, used: 0 };
  }
  if (rule !== name && globFor(first, world, root) !== undefined) {
    return {
      problem: `\`${name}\` is a path too. Write \`${rule}\` for the rule, or \`./${name}\` for the path.`,
      used: 1,
    };
  }
  const glob = second === undefined ? undefined : globFor(second, world, root);
  if (glob !== undefined) return { scope: { rule, glob }, used: 2 };
  if (second !== undefined && looksLikeGlob(second))
    return { problem: `\`${bareGlob(second)}\` matches no file.`, used: 1 };
  return { scope: { rule, glob: EVERYWHERE }, used: 1 };
}

/** The word as a glob from the target's root, if it matches a file or a unit. People also write one from the top. */
export function globFor(word: string, { files, units }: World, root: string): string | undefined {
  const written = bareGlob(word);
  const names = [...units.keys(), ...files.paths().flatMap((path) => fromRoot(root, path) ?? [])];
  return [written, fromRoot(root, written)].find((glob) => glob && names.some(matcher([glob])));
}

/** A linter's rules are known only from its findings. */
export function knownRules(state: State): string[] {
  const waiting = [...state.units.values()].flatMap(({ waiting }) => waiting ?? []);
  const findings = [
    ...findingsOf(state),
    ...dismissalsOf(state).map(({ finding }) => finding),
    ...waitingFindingsOf(state),
  ];
  const rules = new Set([
    ...Object.keys(state.memory.settings?.rules ?? {}),
    ...findings.map(({ ruleId }) => ruleId),
    ...waiting.flatMap(({ idsByRule = {} }) => Object.keys(idsByRule)),
    ...decisionsOf(state).map(({ rule }) => rule),
  ]);
  rules.delete(ANY_RULE);
  return [...rules];
}
