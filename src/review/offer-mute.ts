import type { StoredFinding } from "../core/stored-finding.js";
import { Mutes, rejectionsOf } from "../state/mutes.js";
import type { State } from "../state/world.js";

const OFFERED_FROM = 3;
const MOST_OFFERS = 3;

/** A rule that keeps being rejected, and how often it has been. */
export type MuteOffer = { rule: string; rejections: number };

/** Of the rules of findings that were just rejected, those that it may be better to mute. */
export function rulesToOffer(state: State, rejected: readonly StoredFinding[]): MuteOffer[] {
  const mutes = Mutes.of(state);
  const notMuted = rejected.filter(({ unit, path, ruleId }) => !mutes.covering({ key: unit, path }, ruleId));
  const rulesRejected = rejectionsOf(state).map(({ rule }) => rule.toLowerCase());
  return [...new Set(notMuted.map(({ ruleId }) => ruleId))]
    .map((rule) => ({ rule, rejections: rulesRejected.filter((each) => each === rule.toLowerCase()).length }))
    .filter(({ rejections }) => rejections >= OFFERED_FROM)
    .slice(0, MOST_OFFERS);
}
