import { calls, type Script, say, submit } from "../model.js";
import { about } from "../spelling.js";
import { corrected, isFixable, typosIn } from "./pages.js";

/** The model follows this note, so a redo is not refused for repeating another fix that a person undid. */
export const redoNote = (typo: string) => `Fix ${typo} again, and leave the rest.`;

/** A model that reports every typo in other words each time, with another quote, and fixes those that it can. */
export function rewordingJudge(): Script {
  // Counted for each typo, since pages are judged side by side and a life must not depend on their order.
  const timesReported = new Map<string, number>();
  const report = (typo: string) => {
    const count = (timesReported.get(typo) ?? Number(typo.slice(3, -1))) + 1;
    timesReported.set(typo, count);
    const quote = [typo, `says ${typo}`, `${typo} here`][count % 3];
    // Some fixes come as edits, and the others from a conversation.
    const comesAsEdit = isFixable(typo) && Number(typo.slice(3, -1)) % 2 === 0;
    return {
      ruleId: "TYPO",
      quote,
      replacement: comesAsEdit ? corrected(quote) : undefined,
      detail: `Wording ${count}.`,
      discriminator: count % 2 === 1 ? `${typo}-${count}` : undefined,
    };
  };
  return (request) => {
    const { phase, unit, text, quotes } = about(request);
    if (phase === "judge") return submit({ findings: typosIn(text).map(report) });
    const typos = quotes.flatMap(typosIn);
    const toRedo = typos.filter((typo) => request.prompt.includes(redoNote(typo)));
    const fixable = (toRedo.length > 0 ? toRedo : typos).filter(isFixable);
    if (request.turn > 0 || fixable.length === 0) return say("Done.");
    return calls(
      ...fixable.map((oldText): [string, unknown] => ["edit", { path: unit, oldText, newText: corrected(oldText) }]),
    );
  };
}
