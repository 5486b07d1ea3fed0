import { calls, type Script, say, startModel, submit } from "./model.js";
import { createRepo } from "./repo.js";
import { about, isSecondLook } from "./spelling.js";

export type Edit = [quote: string, replacement: string];

/** A model that gives these edits with its findings, approves of everything, and has no better idea when asked again. */
export function editing(path: string, ...edits: Edit[]): Script {
  return (request) => {
    const { phase, unit } = about(request);
    if (phase === "fix") return say("Done.");
    const made = unit === path && !isSecondLook(request) ? edits : [];
    return submit({
      findings: made.map(([quote, replacement]) => ({ ruleId: "UNUSED", quote, replacement, detail: "No." })),
    });
  };
}

/** The same, but it reports one finding with no edit, and makes the changes when it is asked for a fix. */
export function fixing(path: string, quote: string, ...changes: [path: string, ...Edit][]): Script {
  return (request) => {
    const { phase, unit } = about(request);
    if (phase === "judge") {
      const isFound = unit === path && !isSecondLook(request);
      return submit({ findings: isFound ? [{ ruleId: "DUPLICATE", quote, detail: "No." }] : [] });
    }
    if (request.turn > 0) return say("Done.");
    return calls(...changes.map(([path, oldText, newText]): [string, unknown] => ["edit", { path, oldText, newText }]));
  };
}

/** `state` is all that the run wrote down: the reasons, and the proofs. */
export async function simplify(files: Record<string, string>, script: Script, entry: object = {}) {
  const repo = await createRepo({
    "ai-tasks/targets/all.yml": JSON.stringify({ tasks: { simplify: entry } }),
    ...files,
  });
  const model = await startModel(script);
  const result = await repo.run({ model, args: ["--sandbox", "none"] });
  const state = ["open.json", "ledger.json"].map((name) => repo.read(`.ai-tasks/simplify/${name}`)).join("\n");
  const fixPrompts = model.requests.filter((each) => each.turn === 0 && about(each).phase === "fix");
  return { repo, model, result, state, fixPrompts: fixPrompts.map(({ prompt }) => prompt) };
}
