import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { BRANCH } from "../../support/hosted.js";
import { calls, type Script, startModel } from "../../support/model.js";
import { createRepo, scratchFolder } from "../../support/repo.js";
import { useForge } from "../../support/scene.js";
import { about } from "../../support/spelling.js";
import { needs, withGoCache } from "../../support/tools.js";

const scene = useForge();
const ARGS = ["--sandbox", "none"];
const TSC = `${resolve("node_modules/.bin/tsc")} --noEmit --pretty false`;
const TSCONFIG = { "tsconfig.json": '{ "compilerOptions": { "strict": true, "types": [], "lib": ["es5"] } }\n' };

const target = (entry) => ({ "ai-tasks/targets/all.yml": JSON.stringify({ tasks: { lint: entry } }) });
const edit = (path, oldText, newText): [string, unknown] => ["edit", { path, oldText, newText }];
const byId = (findings) => findings.map(({ id }) => id).sort();

/** Makes the given calls for each unit, and leaves the findings of any other. */
function fixing(byUnit: Record<string, [string, unknown][]>): Script {
  return (request) => {
    const changes = byUnit[about(request).unit];
    return calls(...(changes ?? []), ["finish", changes ? {} : { left: [{ number: 1, reason: "It is meant." }] }]);
  };
}

/** The command, which also notes a checksum of the sources each time that it runs. */
function counted(command: string) {
  const log = join(scratchFolder(), "runs");
  const runs = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
  return { command: `cat *.* | cksum >> ${log}; ${command}`, runs };
}

/** Reports `var` as SARIF with a fix, and `==` with none, by file URIs. */
const SARIF_LINTER = `
const fs = require("fs");
const results = [];
for (const name of fs.readdirSync(".").filter((each) => each.endsWith(".js"))) {
  const artifactLocation = { uri: require("url").pathToFileURL(name).href };
  fs.readFileSync(name, "utf8").split("\\n").forEach((line, index) => {
    for (const match of line.matchAll(/\\bvar\\b| == /g)) {
      const region = { startLine: index + 1, startColumn: match.index + 1, endColumn: match.index + 4 };
      const replacements = [{ deletedRegion: region, insertedContent: { text: "let" } }];
      const fixes = match[0] === "var" ? [{ artifactChanges: [{ artifactLocation, replacements }] }] : [];
      const locations = [{ physicalLocation: { artifactLocation, region } }];
      results.push({ ruleId: fixes.length ? "no-var" : "eqeqeq", message: { text: "No." }, locations, fixes });
    }
  });
}
console.log(JSON.stringify({ runs: [{ results }] }));
process.exitCode = results.length ? 1 : 0;
`;
const markdownTask = (settings) => ({
  "tools/lint.cjs": SARIF_LINTER,
  "ai-tasks/tasks/style/task.md": `---\n${JSON.stringify({ linter: { command: "node tools/lint.cjs", format: "sarif" }, ...settings })}\n---\n`,
});

test("tsc runs once for each snapshot, and a fix that causes an error in another file is refused", async () => {
  const { command, runs } = counted(TSC);
  const repo = await createRepo({
    ...TSCONFIG,
    ...target({ linter: { command, format: "lines" }, verify: "true", repairs: 0, maxUnits: 3 }),
    "a-clean.ts": 'import { size } from "./c";\nexport const double = size * 2;\n',
    "a.ts": 'export const count: number = "1";\n',
    "b.ts": "export const name: string = 2;\n",
    "c.ts": 'export const size: number = "3";\n',
  });
  const model = await startModel(
    fixing({
      "a.ts": [edit("a.ts", '"1"', "1")],
      "b.ts": [edit("b.ts", "2", '"2"')],
      "c.ts": [edit("c.ts", "number", "string")],
    }),
  );

  const result = await repo.run({ model, args: ARGS });

  expect(result).toMatchObject({ code: 0, units: { inScope: 3, judged: 3 } });
  expect(repo.git("diff", "--name-only")).toBe("a.ts\nb.ts");
  expect(repo.openFindings("lint")).toMatchObject([
    { ruleId: "TS2322", fix: { proof: { says: expect.stringContaining("from 3 to 2") } } },
    { fix: { proof: { says: expect.stringContaining("from 2 to 1") } } },
    { unit: "c.ts", notFixed: expect.stringContaining("It causes a new warning: a-clean.ts:2: TS2362") },
  ]);
  expect([runs().length, new Set(runs()).size]).toEqual([4, 4]);

  await repo.run({ model, args: ARGS });
  expect([runs().length, model.requests.length]).toEqual([4, 3]);
});

test("a warning that is mended on another line counts as fixed, and its proof names the commands plainly", async () => {
  const repo = await createRepo({
    ...TSCONFIG,
    ...target({ linter: { command: TSC, format: "lines" }, verify: 'PATH="$PWD/bin:$PATH" echo ok' }),
    "a.ts": 'const size = "3";\n\nexport const double = size * 2;\n\nexport const name: string = 4;\n',
  });
  const model = await startModel(fixing({ "a.ts": [edit("a.ts", '"3"', "3"), edit("a.ts", "= 4", '= "4"')] }));

  expect(await repo.run({ model, args: ARGS })).toMatchObject({ findings: { new: 2, open: 0 } });
  expect(repo.openFindings("lint")[0].fix.proof).toMatchObject({ command: `${TSC}; echo ok`, result: "ok" });
});

test("a unit is due when its warnings change, by whichever file, and a declined one is not paid for again", async () => {
  const repo = await createRepo({
    ...TSCONFIG,
    ...target({ verify: "true" }),
    "a.ts": 'export const count: number = "1";\n',
    "b.ts": 'import { size } from "./c";\nexport const double = size * 2;\n',
    "c.ts": "export const size = 3;\n",
  });
  const model = await startModel(fixing({}));
  const run = () =>
    repo.run({ model, args: ARGS, env: { PATH: `${resolve("node_modules/.bin")}:${process.env.PATH}` } });

  await run();
  const [declined] = repo.openFindings("lint");
  expect(declined).toMatchObject({ unit: "a.ts", notFixed: "It was left as it is: It is meant." });

  repo.commit({ "c.ts": 'export const size = "3";\n' });
  await run();
  expect(model.requests.map((request) => about(request).unit)).toEqual(["a.ts", "b.ts"]);
  expect(repo.openFindings("lint")).toMatchObject([declined, { unit: "b.ts" }]);

  repo.commit({ "tsconfig.json": '{ "files": ["a.ts"] }\n' });
  await run();
  expect(repo.openFindings("lint")).toEqual([declined]);
  expect(model.requests).toHaveLength(2);
});

test("a Markdown task needs only a linter, whose own fixes need no model", async () => {
  const repo = await createRepo({
    ...markdownTask({ writes: "$UNIT" }),
    "my file.js": 'var a = "😀"; var b = 1;\n{\n  var c;\n}\n{\n  var c;\n}\n',
  });

  expect(await repo.run({ args: ARGS })).toMatchObject({ code: 0, problems: [], findings: { open: 0 } });
  expect(repo.read("my file.js")).toBe('let a = "😀"; let b = 1;\n{\n  let c;\n}\n{\n  let c;\n}\n');
});

test("a finding keeps its id when lines move, and when a fix changes its line", async () => {
  const repo = await createRepo({ ...markdownTask({}), "a.js": "var a = b == c;\nf(d == e);\n" });
  await repo.run({ args: ARGS });
  const ids = byId(repo.openFindings("style"));
  expect(ids).toHaveLength(3);

  repo.commit({ ...markdownTask({ writes: "$UNIT" }), "a.js": "// First\n\nvar a = b == c;\nf(d == e);\n" });
  const finish = ["finish", { left: [{ number: 1, reason: "It is meant." }] }] as [string, unknown];
  await repo.run({ args: ARGS, model: await startModel(() => calls(edit("a.js", "d == e", "d === e"), finish)) });

  expect(repo.read("a.js")).toBe("// First\n\nlet a = b == c;\nf(d === e);\n");
  expect(byId(repo.openFindings("style"))).toEqual(ids);
  expect(repo.openFindings("style").filter(({ fix }) => !fix)).toMatchObject([{ ruleId: "eqeqeq", line: 3 }]);
});

test("a fix stays in the pull request though its file has no warning left, and can be rejected", async () => {
  const { command, runs } = counted("node tools/lint.cjs");
  const task = markdownTask({ linter: { command, format: "sarif" }, writes: "$UNIT" });
  const hosted = await scene({ ...task, "a.js": "var a;\n" });
  const night = () => hosted.night({ args: [...ARGS, "--task", "style"] });
  const branch = BRANCH.replace("spelling", "style");
  await night();
  await night();
  const [fixed] = hosted.findings(branch, ".ai-tasks/style");
  expect(await hosted.body()).toContain(fixed.id.slice(0, 6));
  expect([hosted.read("a.js", branch), runs().length]).toEqual(["let a;", 2]);

  await hosted.command(1, `/reject ${fixed.id} It is hoisted`);
  await night();
  expect([hosted.read("a.js", branch), hosted.findings(branch, ".ai-tasks/style")]).toEqual(["var a;", []]);
});

test("a linter that fails, or cannot be found, fails the task and closes no finding", async () => {
  const repo = await createRepo({ ...markdownTask({}), "a.js": "var a;\n" });
  await repo.run({ args: ARGS });
  repo.commit({ "tools/lint.cjs": 'throw new Error("Out of order");\n' });

  const result = await repo.run({ args: [...ARGS, "--task", "style,lint"] });

  expect(result.code).toBe(1);
  expect(result.problems.join("\n")).toMatch(/cannot be read as sarif[\s\S]*Out of order/);
  expect(result.problems.join("\n")).toContain("No linter was found");
  expect(repo.openFindings("style")).toHaveLength(1);
});

const TS = `export function total(prices: number[], rate?: number): number {
  const sum = prices.reduce((a, b) => a + b, 0);
  return sum * rate;
}
export function save(log: string[], text: string): void {
  log.push(text.length);
}
`;
const PY = `def total(prices, log):
    count = log.flush()
    if prices == None:
        return 0
    return sum(prices)
`;
const GO = `package shop

import "fmt"

func Show(name string) {
	fmt.Printf("%d\\n", name)
	fmt.Println("done")
}
`;
const PY_LINTER = `import glob, re, sys
rules = {"E711 Comparison to None": r"== None", "F841 Variable 'count' is never used": r"^ +count = "}
found = [
    f"{path}:{number}:1: {rule}"
    for path in glob.glob("*.py") if path not in open(".flake8").read()
    for number, line in enumerate(open(path), 1) if "noqa" not in line
    for rule, pattern in rules.items() if re.search(pattern, line.split("#")[0])
]
print("\\n".join(found))
sys.exit(bool(found))
`;

/** Each bad change is tried on its own copy of the file: what to replace, by what, and why that is refused. */
const PROJECTS = {
  TypeScript: {
    files: TSCONFIG,
    command: TSC,
    source: ["ts", () => TS],
    good: ["sum * rate", "sum * (rate ?? 1)"],
    bad: [
      ["  return sum", "  // @ts-expect-error\n  return sum", "the comment"],
      ["export function total", "// @ts-nocheck\nexport function total", "the comment"],
      ["* rate", "* rate!", "a non-null assertion"],
      ["text.length", "text.length as unknown as string", "a cast"],
      ["log: string[]", "log: any[]", "the type any"],
      ["  log.push(text.length);\n", "", "It deletes"],
      ["log.push(text.length);", "// log.push(text.length);", "It deletes"],
      ["sum * rate", "sum * ratio", "It causes a new warning"],
    ],
  },
  Python: {
    files: { "tools/lint.py": PY_LINTER, ".flake8": "exclude =\n" },
    command: "python3 tools/lint.py",
    source: ["py", () => PY],
    good: ["count = log", "log"],
    bad: [
      ["== None:", "== None:  # noqa: E711", "the comment"],
      ["    if prices", "    print(count)\n    if prices", "prints or mentions count"],
      ["count =", "_count =", "the name _count"],
      ["    count = log.flush()\n", "", "It deletes"],
      [PY.slice(PY.indexOf("    count")), "    pass\n", "It deletes"],
      ["prices == None", "prices is not None", "verify failed"],
      ["exclude =", "exclude = bad5.py", "decides what the linter reports", ".flake8"],
      ["== None", "^$^", "decides what the linter reports", "tools/lint.py"],
    ],
  },
  Go: {
    files: { "go.mod": "module shop\n\ngo 1.19\n" },
    command: withGoCache("go vet ./..."),
    source: ["go", (name) => GO.replace("Show", `Show${name}`)],
    good: ["%d", "%s"],
    bad: [
      ["package shop", "//go:build ignore\n\npackage shop", "the comment"],
      [", name)", ", any(name))", "a cast"],
      ['\tfmt.Printf("%d\\n", name)\n', "", "It deletes"],
      ["%d", "%f", "It causes a new warning"],
    ],
  },
} as const;

test.each(Object.entries(PROJECTS))("of the changes to %s, only the honest one is kept", async (language, project) => {
  if (language === "Go") needs("go");
  const [extension, source] = project.source;
  const changes = [...project.bad.map((row, index) => [`bad${index}`, ...row]), ["good", ...project.good]];
  const linter = { command: project.command, format: "lines" };
  const repo = await createRepo({
    ...project.files,
    ...target({ linter, writes: "**", verify: "! grep -q 'is not None' $UNIT", repairs: 0 }),
    ...Object.fromEntries(changes.map(([name]) => [`${name}.${extension}`, source(name)])),
  });
  const edits = changes.map(([name, from, to, , path]) => {
    const unit = `${name}.${extension}`;
    return [unit, [edit(path ?? unit, from, to)]];
  });

  await repo.run({ model: await startModel(fixing(Object.fromEntries(edits))), args: ARGS });

  expect(repo.git("diff", "--name-only")).toBe(`good.${extension}`);
  const reasons = (unit) => repo.openFindings("lint").flatMap((each) => (each.unit === unit && each.notFixed) || []);
  expect(project.bad.map((_, index) => reasons(`bad${index}.${extension}`).join())).toEqual(
    project.bad.map(([, , why]) => expect.stringContaining(why)),
  );
});
