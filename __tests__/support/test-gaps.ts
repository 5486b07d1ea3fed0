import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { calls, type Script, say, startModel, submit } from "./model.js";
import { createRepo } from "./repo.js";
import { about, isSecondLook } from "./spelling.js";

// Three small projects, in each of which no test gives `fee` a large order.

export const JAVASCRIPT = {
  verify: "node --test",
  gap: { quote: "total >= 100", mutation: "total > 100" },
  files: {
    "package.json": '{ "type": "module" }',
    "src/fee.js": "export function fee(total) {\n  if (total >= 100) return 0;\n  return total === 0 ? 1 : 5;\n}\n",
    "test/fee.test.js": `import assert from "node:assert";
import { test } from "node:test";
import { fee } from "../src/fee.js";

test("small", () => {
  assert.equal(fee(10), 5);
});

test("empty", () => {
  assert.equal(fee(0), 1);
});
`,
  },
};

export const PYTHON = {
  verify: "python3 -B -m unittest discover -s tests",
  gap: JAVASCRIPT.gap,
  files: {
    "fee.py": "def fee(total):\n    if total >= 100:\n        return 0\n    return 1 if total == 0 else 5\n",
    "tests/test_fee.py": `import unittest

from fee import fee


class FeeTest(unittest.TestCase):
    def test_small(self):
        self.assertEqual(fee(10), 5)

    def test_empty(self):
        self.assertEqual(fee(0), 1)
`,
  },
};

export const GO = {
  verify: "go test ./...",
  gap: JAVASCRIPT.gap,
  files: {
    "go.mod": "module shop\n\ngo 1.19\n",
    "fee.go": "package shop\n\nfunc Fee(total int) int {\n\tif total >= 100 {\n\t\treturn 0\n\t}\n\treturn 5\n}\n",
    "fee_test.go": `package shop

import "testing"

var cases = []struct{ total, want int }{
\t{10, 5},
}

func TestSmall(t *testing.T) {
\tfor _, c := range cases {
\t\tif got := Fee(c.total); got != c.want {
\t\t\tt.Errorf("got %d", got)
\t\t}
\t}
}
`,
  },
};

type Mutation = { quote: string; mutation?: string | null };
export type Project = { verify: string; gap: Mutation | Mutation[]; files: Record<string, string> };
export type Change = [tool: string, input: object];

export const write = (path: string, content: string): Change => ["write", { path, content }];
export const insert = (path: string, before: string, lines: string): Change => [
  "edit",
  { path, oldText: before, newText: `${lines}\n${before}` },
];

/** Runs test-gaps with a model that reports the project's gaps, makes these changes, and approves of anything. */
export async function fillGaps(project: Project, changes: Change[], secondTry?: Mutation) {
  const folder = mkdtempSync(join(tmpdir(), "test-runs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const tally = join(folder, "tally");
  writeFileSync(tally, "");
  const entry = { verify: `printf x >> ${tally}; ${project.verify}`, repairs: 0 };
  const target = JSON.stringify({ tasks: { "test-gaps": entry } });
  const repo = await createRepo({ "ai-tasks/targets/all.yml": target, ...project.files });
  const isSecondTry = ({ prompt }) => prompt.startsWith("Give another mutation");
  const script: Script = (request) => {
    if (isSecondTry(request)) return submit(secondTry ?? { quote: "", mutation: null });
    if (about(request).phase === "fix") return request.turn > 0 ? say("Done.") : calls(...changes);
    const gaps = isSecondLook(request) ? [] : [project.gap].flat();
    return submit({ findings: gaps.map((gap) => ({ ruleId: "UNTESTED_BEHAVIOUR", detail: "No test.", ...gap })) });
  };
  const model = await startModel(script);
  const result = await repo.run({ model, args: ["--sandbox", "none"] });
  const firstTurns = model.requests.filter(({ turn }) => turn === 0);
  return {
    result,
    state: repo.read(".ai-tasks/test-gaps/ledger.json") + repo.read(".ai-tasks/test-gaps/open.json"),
    testRuns: readFileSync(tally, "utf8").length,
    fixPrompts: firstTurns.filter((request) => about(request).phase === "fix").map(({ prompt }) => prompt),
    secondLooks: firstTurns.filter(isSecondLook).map(({ prompt }) => prompt),
    secondTries: firstTurns.filter(isSecondTry).map(({ prompt }) => prompt),
  };
}
