import { matcher } from "../core/globs.js";
import { hash } from "../core/hash.js";
import type { Decision } from "./entry.js";
import { ANY_RULE, MUTES_KEY } from "./entry.js";
import type { State } from "./world.js";
import { decisionsOf, entryOf } from "./world.js";

/** What a mute covers: the findings of a rule, or of `ANY_RULE`, in the units that a glob matches. */
export type MuteScope = { rule: string; glob: string };

export const EVERYWHERE = "**";

type UnitName = { key: string; path?: string };

/** A task's mutes, ready to be asked about many findings. */
export class Mutes {
  private readonly all: { rule: string; tag: string; matches(name: string): boolean }[];

  constructor(decisions: readonly Decision[]) {
    this.all = decisions.map(({ file, rule, mute = EVERYWHERE }) => ({
      rule: rule.toLowerCase(),
      tag: `${file}#${digestOf({ rule, glob: mute })}`,
      matches: matcher([mute]),
    }));
  }

  static of(state: State): Mutes {
    return new Mutes(entryOf(state, MUTES_KEY).decisions ?? []);
  }

  /**
   * What a unit's `hiddenBy` holds for each mute that hid one of its findings. A tag changes when its file is edited, so
   * that narrowing a mute brings findings back as deleting it does.
   */
  get tags(): string[] {
    return this.all.map(({ tag }) => tag);
  }

  /** The tag of a mute that covers this rule's findings in a unit. Asked about `ANY_RULE`, of one that covers them all. */
  covering({ key, path = key }: UnitName, rule: string): string | undefined {
    return this.all.find(
      (each) =>
        (each.rule === ANY_RULE || each.rule === rule.toLowerCase()) && (each.matches(key) || each.matches(path)),
    )?.tag;
  }
}

/** The same scope always gets the same file, so muting it twice writes one decision. */
export function muteDecision(scope: MuteScope, reason: string, now: Date): Decision {
  const { rule, glob } = scope;
  const file = `mute-${digestOf(scope)}.yml`;
  return { file, unit: MUTES_KEY, mute: glob, rule, reason, decidedAt: now.toISOString() };
}

/** The decisions that are about one unit. */
export function rejectionsOf(state: State): Decision[] {
  return decisionsOf(state).filter(({ mute }) => mute === undefined);
}

function digestOf({ rule, glob }: MuteScope): string {
  return hash(`${rule.toLowerCase()}\0${glob}`).slice(0, 8);
}
