import { describe, expect, test } from "vitest";
import { startModel } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { useForge } from "../support/scene.js";
import { codeTask, editor } from "../support/spelling.js";
import { needs } from "../support/tools.js";

const UNSANDBOXED = { args: ["--sandbox", "none"] };

describe("the pull request", () => {
  const setScene = useForge();

  test("says once that only a model has looked at the fixes", async () => {
    const scene = await setScene(undefined, {}, editor());
    await scene.night();
    const body = await scene.body();
    expect(body.match(/\*\*Proof.*/g)).toEqual(["**Proof of each:** None. Only a model has looked at this fix."]);
    expect(body).not.toMatch(/checked/i);
  });

  test("shows the command and its last line, as text", async () => {
    needs("bwrap");
    const scene = await setScene(undefined, { verify: 'printf "one\\n\\033[32m@ok $UNIT\\033[0m\\n"' }, editor());
    await scene.night();
    expect(await scene.body()).toMatch(
      /\*\*Proof of each:\*\* The command passes with this fix\.\n[\s\S]*\*\*Ran\*\* `printf .*` → `@\u2060ok docs\/b\.md`/,
    );
  });
});

test("a task proves each finding before its fix, and each fix after verify", async () => {
  const task = codeTask(`writes: "$UNIT", verify: "cat $UNIT", agent: { instructions: "Judge." },
    proveFinding: ({ finding }) =>
      ({ recieve: { disproved: "No." }, wierd: { declined: "Ask a person." } })[finding.quote] ?? { proved: { ...finding, mark: 7 } },
    async proveFix({ findings, before, runVerify }) {
      if (findings.some(({ quote }) => quote === "occured")) return { declined: "Nothing shows it." };
      const [old, now] = [await before.runVerify(), await runVerify()];
      return { proofs: findings.map(({ mark }) => ({ says: mark + " " + old.output.slice(0, 3), output: now.output.slice(0, 3) })) };
    }`);
  const repo = await createRepo({ ...task, "docs/a.md": "teh\nrecieve\nwierd\noccured\n" });

  const result = await repo.run({ model: await startModel(editor()), ...UNSANDBOXED });

  expect(result).toMatchObject({ problems: [], findings: { open: 2, disputed: 1 }, usage: { requests: 2 } });
  expect(repo.read("docs/a.md")).toBe("the\nrecieve\nwierd\noccured\n");
  expect(
    Object.fromEntries(repo.openFindings().map(({ quote, fix, notFixed }) => [quote, fix?.proof ?? notFixed])),
  ).toEqual({
    teh: { says: "7 teh", result: "the" },
    wierd: "Ask a person.",
    occured: "The fix was discarded. Nothing shows it.",
  });
});

test("exec gives a failing command's status and outputs, runs on stand-ins, and reuses a result", async () => {
  const task = codeTask(`async judge({ exec }) {
    const failed = await exec("sh", ["-c", "cat docs/a.md; echo bad >&2; exit 3"], { allowFailure: true, files: { "docs/a.md": "Other." } });
    const real = await exec("cat", ["docs/a.md"]);
    const once = await exec("sh", ["-c", "echo $$"], { reuse: true });
    const seen = [failed.status, failed.stdout, failed.stderr, real.output, once.output];
    return [{ ruleId: "TYPO", detail: JSON.stringify(seen) }];
  }`);
  const repo = await createRepo({ ...task, "docs/a.md": "Real.", "docs/b.md": "B." });

  await repo.run(UNSANDBOXED);

  const [a, b] = repo.openFindings().map(({ detail }) => JSON.parse(detail));
  expect(a).toEqual([3, "Other.", "bad\n", "Real.", expect.stringMatching(/^\d+\n$/)]);
  expect(b).toEqual(a);
});
