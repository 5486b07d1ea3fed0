import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test("tasks are typed with no annotations, and wrong uses do not compile", () => {
  const args = ["node_modules/typescript/bin/tsc", "--project", "__tests__/types", "--pretty", "false"];
  const { stdout, stderr, status } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect({ output: stdout + stderr, status }).toEqual({ output: "", status: 0 });
});
