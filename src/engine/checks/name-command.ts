import { collapse } from "../../core/text.js";

/** A shell command as people are shown it: by the comment on its first line if it has one, and without settings of PATH. */
export function nameCommand(command: string): string {
  const comment = /^# (.+)\n/.exec(command)?.[1];
  return collapse((comment ?? command).replace(/(?<=^|\s)PATH="[^"]*" /g, ""));
}
