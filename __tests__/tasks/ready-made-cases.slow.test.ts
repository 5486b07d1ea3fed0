import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { findQuote } from "../../src/core/find-quote.js";
import { call, calls, type Script, say, startModel, submit } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { about } from "../support/spelling.js";

const read = (...path: string[]) => readFileSync(join(import.meta.dirname, "../../cases", ...path), "utf8");

/** A task's cases. `fix.yml`, where there is one, holds the edits of a right answer, and `mutation.txt` its mutation. */
function casesOf(task: string) {
  const folder = join(import.meta.dirname, "../../cases", task);
  return readdirSync(folder).map((name) => ({
    name,
    ...parse(read(task, name, "case.yml")),
    edits: existsSync(join(folder, name, "fix.yml")) ? parse(read(task, name, "fix.yml")) : [],
    mutation: existsSync(join(folder, name, "mutation.txt")) ? read(task, name, "mutation.txt").trimEnd() : undefined,
  }));
}

function knowing(cases): Script {
  return (request) => {
    if (request.prompt.includes("\nQuestion: ")) {
      const isFixable = cases.some(
        ({ findings, edits }) => edits.length > 0 && request.prompt.includes(`"${findings[0].unit}"`),
      );
      return submit({ score: Number(!isFixable || !request.prompt.includes('"fixed":false')) });
    }
    const { phase, unit, text } = about(request);
    const { findings = [], edits = [], mutation } = cases.find(({ findings }) => findings[0]?.unit === unit) ?? {};
    if (phase === "fix") {
      const made = edits.map((edit) => ["content" in edit ? "write" : "edit", edit]);
      return request.turn === 0 && made.length > 0 ? calls(...made) : say("Done.");
    }
    const elsewhere = edits.find(({ path }) => path !== unit);
    if (elsewhere && request.turn === 0) return call("read", { path: elsewhere.path });
    const added = (elsewhere?.content ?? elsewhere?.newText)?.split("\n").find((line) => line.includes("assert."));
    const isTested = elsewhere && request.results[0].includes((added ?? elsewhere.newText.split("\n")[0]).trim());
    const standing = findings.filter(({ quote }) => !isTested && findQuote(text, quote).length > 0);
    return submit({
      findings: standing.map(({ rule, quote }) => ({ ruleId: rule, quote, mutation, detail: "As expected." })),
    });
  };
}

async function tested(task: string, script: Script) {
  const repo = await createRepo();
  const model = await startModel(script);
  const { code, stdout } = await repo.cli(["test", "--task", task, "--json", "--sandbox", "none"], { model });
  const [suite] = JSON.parse(stdout).tasks;
  const named = (status) => suite.cases.filter((each) => each.status === status).map(({ name }) => name);
  return { code, ...suite, failed: named("failed"), succeeded: named("succeeded") };
}

describe.each(["proofread", "docs-drift", "test-gaps", "simplify"])("the cases of %s", (task) => {
  const cases = casesOf(task);
  const names = (clean) => cases.filter(({ findings }) => clean === (findings.length === 0)).map(({ name }) => name);

  test("are at least eight, half of them clean, and each quote stands once", () => {
    expect(cases.length).toBeGreaterThanOrEqual(8);
    expect(names(true).length * 2).toBe(cases.length);
    for (const { name, findings } of cases) {
      for (const { unit, quote } of findings) expect(findQuote(read(task, name, "files", unit), quote)).toHaveLength(1);
    }
  });

  // A fix is kept only if the unit is in scope and the case's own tests pass both before and after it.
  test("all pass with a model that knows the answers", async () => {
    const suite = await tested(task, knowing(cases));
    expect(suite.cases.flatMap(({ name, problems }) => problems.map((text) => `${name}: ${text}`))).toEqual([]);
    expect(suite).toMatchObject({ code: 0, status: "succeeded", precision: 1, recall: 1 });
    expect(suite.cases).toHaveLength(cases.length);
  });

  test("that are not clean fail with a model that reports nothing", async () => {
    const suite = await tested(task, ({ prompt }) =>
      submit(prompt.includes("\nQuestion: ") ? { score: 1 } : { findings: [] }),
    );
    expect(suite).toMatchObject({ code: 1, recall: 0, failed: names(false), succeeded: names(true) });
  });

  test("all fail with a model that reports every unit", async () => {
    const ruleId = cases.flatMap(({ findings }) => findings)[0].rule;
    const suite = await tested(task, (request) => {
      if (request.prompt.includes("\nQuestion: ")) return submit({ score: 1 });
      return about(request).phase === "fix" ? say("Done.") : submit({ findings: [{ ruleId, detail: "All wrong." }] });
    });
    expect(suite).toMatchObject({ code: 1, precision: 0, failed: cases.map(({ name }) => name) });
  });
});
