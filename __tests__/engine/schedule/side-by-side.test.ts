import { expect, test } from "vitest";
import { startModel } from "../../support/model.js";
import { createRepo } from "../../support/repo.js";
import { about, codeTask, proofreaderBut, spellingTask } from "../../support/spelling.js";

test("fixes are made while other units are still being judged, and none is paid for twice", async () => {
  const pages = Object.fromEntries(["a", "b", "c"].map((name) => [`docs/${name}.md`, "Read teh guide.\n"]));
  const repo = await createRepo({ ...spellingTask(), ...pages, "docs/slow.md": "Fine.\n" });
  // No answer comes until all three fixes and the slow judging are waiting at once.
  const waiting: (() => void)[] = [];
  const model = await startModel(
    proofreaderBut(async ({ phase, unit }, { turn }) => {
      if (turn > 0 || (phase === "judge" && unit !== "docs/slow.md")) return undefined;
      await new Promise<void>((go) => {
        if (waiting.push(go) === 4) for (const each of waiting) each();
      });
    }),
  );

  expect(await repo.run({ model })).toMatchObject({ fixes: { kept: 3 }, usage: { requests: 13 } });
});

test("independent tasks share the lanes instead of queueing", async () => {
  const repo = await createRepo({
    ...spellingTask({}, "one"),
    ...spellingTask({ include: "notes" }, "two"),
    "docs/a.md": "A.\n",
    "notes/b.md": "B.\n",
  });
  const waiting: (() => void)[] = [];
  const model = await startModel(
    proofreaderBut(async () => {
      await new Promise<void>((go) => {
        if (waiting.push(go) === 2) for (const each of waiting) each();
      });
      return undefined;
    }),
  );

  expect((await repo.run({ model })).problems).toEqual([]);
  expect(model.requests.map((request) => about(request).unit).sort()).toEqual(["docs/a.md", "notes/b.md"]);
});

test("a custom contentHash is computed again only for the units that a fix can have changed", async () => {
  const pages = Object.fromEntries(
    Array.from({ length: 40 }, (_, at) => [`docs/${at}.md`, at < 5 ? "teh\n" : "Fine.\n"]),
  );
  const repo = await createRepo({
    ...codeTask(`writes: "$UNIT",
      async contentHash({ repo, unit, hash, log }) { log("hashing " + unit.key); return hash(await repo.read(unit.path)); },
      judge: ({ payload }) => payload.content === "teh\\n" ? [{ ruleId: "TYPO", detail: "Typo." }] : [],
      fix: ({ repo, unit }) => repo.write(unit.path, "the\\n")`),
    ...pages,
  });

  const { fixes, stderr } = await repo.run();

  expect(fixes.kept).toBe(5);
  expect(stderr.match(/hashing/g)).toHaveLength(45);
});
