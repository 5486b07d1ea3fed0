import { defineTask, type FilePayload, type FileUnit, type Finding, findingSchema, z } from "ai-tasks-action";
import { typeOf } from "./same.js";

export const everyHook = defineTask({
  id: "exports",
  rules: { UNUSED: "Nothing imports it." },
  defaultOptions: { strict: false, depth: 2 },
  async prepare({ repo, options }) {
    typeOf(options).is<{ strict: boolean; depth: number }>(true);
    return { files: await repo.list("src/**") };
  },
  scope({ shared, include }) {
    typeOf(shared).is<{ files: string[] }>(true);
    typeOf(include).is<string[]>(true);
    return shared.files.map((key, index) => ({ key, index }));
  },
  contentHash: ({ hash, unit }) => hash(unit.index.toFixed()),
  async payload({ unit }) {
    typeOf(unit).is<{ key: string; index: number }>(true);
    return { names: [unit.key] };
  },
  judge({ payload, priorDecisions }) {
    typeOf(payload).is<{ names: string[] }>(true);
    typeOf(priorDecisions.map(({ expired }) => expired)).is<boolean[]>(true);
    return payload.names.map((detail) => ({ ruleId: "UNUSED", detail, offset: 3 }));
  },
  async fix({ findings, repo, unit, options }) {
    typeOf(findings.map(({ offset }) => offset)).is<number[]>(true);
    typeOf(options.depth).is<number>(true);
    await repo.write(unit.key, "");
  },
  verify({ files, shared, unit }) {
    typeOf(files).is<string[]>(true);
    typeOf(shared.files).is<string[]>(true);
    typeOf(unit.index).is<number>(true);
  },
});

export const defaults = defineTask({
  id: "defaults",
  ruleIds: ["A"],
  include: "docs/**",
  verify: ["npm test"],
  async judge({ agent, unit, payload }) {
    typeOf(unit).is<FileUnit>(true);
    typeOf(payload).is<FilePayload>(true);
    const counted = await agent.run({ prompt: "Count.", outputSchema: z.object({ count: z.number() }) });
    typeOf(counted.output).is<{ count: number }>(true);
    const plain = await agent.run({ prompt: "Say.", outputSchema: { type: "object" } });
    typeOf(plain.output).is<unknown>(true);
    const { output } = await agent.run({
      prompt: payload.content,
      outputSchema: findingSchema({ ruleIds: ["A"] }),
      check: ({ findings }) => (findings.length > 9 ? "Too many." : undefined),
    });
    typeOf(output).is<{ findings: Finding[] }>(true);
    return output.findings;
  },
});

export const ownPayload = defineTask({
  id: "spelling",
  title: "Spelling",
  ruleIds: ["TYPO"],
  include: ["docs/**/*.md"],
  writes: ["docs/**/*.md"],
  agent: { instructionsPath: "INSTRUCTIONS.md" },
  payload: async ({ repo, unit }) => ({ text: await repo.read(unit.path) }),
  async judge({ agent, payload }) {
    const { output } = await agent.run({ prompt: payload.text, outputSchema: findingSchema({ ruleIds: ["TYPO"] }) });
    return output.findings;
  },
});

export const earlyReturn = defineTask({
  id: "early",
  ruleIds: ["A"],
  include: "*",
  async judge({ payload }) {
    if (payload.content === "") return [];
    return [{ ruleId: "A", detail: "Wrong.", replacement: "right" }];
  },
  fix: ({ findings }) => typeOf(findings.map(({ replacement }) => replacement)).is<string[]>(true),
});
