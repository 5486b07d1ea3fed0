import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { traitsOf } from "../../src/instance/traits.js";
import {
  CODE,
  code,
  failure,
  folder,
  links,
  load,
  loadAt,
  markdown,
  names,
  one,
  refusal,
  SETTINGS,
  skill,
  TARGET,
  TASK,
} from "../support/config.js";

describe("a Markdown task", () => {
  test("gets every default", async () => {
    expect(await one({ [TASK]: markdown() })).toEqual({
      addOnly: false,
      conventions: [],
      traits: traitsOf({}, []),
      bookkeeping: [],
      hookTimeout: 600,
      maxFailures: Infinity,
      name: "spelling",
      target: "repository",
      root: "",
      taskId: "spelling",
      version: expect.stringMatching(/^[0-9a-f]{12}$/),
      title: "spelling",
      rules: { TYPO: "A misspelt word." },
      pullRequest: {},
      commit: {},
      include: ["docs/**/*.md"],
      exclude: [],
      writes: [],
      context: [],
      maxUnits: 100,
      maxPending: 50,
      judges: "whole",
      confirm: false,
      findingFields: {},
      namesPrevious: false,
      recheckAfter: 0,
      maxAge: Infinity,
      concurrency: 8,
      maxFixFiles: 20,
      maxFixLines: 600,
      maxFixShrink: 0.5,
      verifyCommands: [],
      verifyTimeout: 900,
      repairs: 1,
      options: {},
      sandbox: { network: false, read: [], env: {} },
      agent: {
        instructions: "Report misspelt words.\nLeave code alone.",
        skills: [],
        judgeTools: ["read", "grep", "find", "ls"],
        fixTools: ["read", "grep", "find", "ls", "edit", "write"],
        timeout: 1800,
        maxTurns: 40,
      },
      hooks: {},
      configDirectory: "ai-tasks",
    });
  });

  test.each([
    ["writes: [$UNIT]", { writes: ["$UNIT"] }],
    ['exclude: "docs/{a,b}/*.{md,mdx}"', { exclude: ["docs/{a,b}/*.{md,mdx}"] }],
    ["verify: lint --rules a,b", { verifyCommands: ["lint --rules a,b"] }],
    ["verify: [true, make]", { verifyCommands: ["true", "make"] }],
    ["title: 1.10", { title: "1.10" }],
    ['maxUnits: "20"\nmaxFixLines: .inf\nmaxAge: never', { maxUnits: 20, maxFixLines: Infinity, maxAge: Infinity }],
    ['pullRequest: { draft: "false", labels: docs }', { pullRequest: { draft: false, labels: ["docs"] } }],
    ["commit: { signoff: yes, prefix: 'docs:' }", { commit: { signoff: true, prefix: "docs:" } }],
    ["defaultOptions: { strict: true, n: 2, s: '2' }", { options: { strict: true, n: 2, s: "2" } }],
    ["agent: { model: { provider: ollama, id: m } }", { agent: { model: { provider: "ollama", id: "m" } } }],
    ["agent: { price: { input: 1, output: '2.5' } }", { agent: { price: { input: 1, output: 2.5 } } }],
    ["agent: { thinkingLevel: off }", { agent: { thinkingLevel: "off" } }],
  ])("reads %j", async (text, expected) => {
    expect(await one({ [TASK]: markdown(text) })).toMatchObject(expected);
  });

  test.each([
    ["[CI, UNSET]", { CI: "yes" }],
    ["{ CI: , PORT: 80 }", { CI: "yes", PORT: "80" }],
  ])("gives commands the variables %s and no others", async (list, env) => {
    const files = { [TASK]: markdown(`sandbox:\n  network: yes\n  env: ${list}`) };
    expect((await one(files, { env: { CI: "yes", SECRET: "x" } })).sandbox).toEqual({ network: true, read: [], env });
  });

  test.each([
    ["rules: [A, B]", { A: "", B: "" }],
    ["rules:\n  - A: First.\n  - B", { A: "First.", B: "" }],
    ["rules:\n  A:", { A: "" }],
    ["ruleIds: A", { A: "" }],
  ])("takes its rules from %j", async (text, rules) => {
    expect((await one({ [TASK]: `---\ninclude: a.md\n${text}\n---\nLook.` })).rules).toEqual(rules);
  });

  test.each([
    ["CRLF and a byte-order mark", TASK, `\uFEFF${markdown().replaceAll("\n", "\r\n")}`],
    ["spaces after the dashes", TASK, markdown().replaceAll("---", "--- \t")],
    ["blank lines first", TASK, `\n \n${markdown()}`],
    ["empty keys", TASK, markdown("exclude:\nagent:\nmaxUnits:\nverify:")],
    ["the name TASK.md", TASK.replace("task.md", "TASK.md"), markdown()],
  ])("is the same with %s", async (_, path, text) => {
    expect(await one({ [path]: text })).toEqual(await one({ [TASK]: markdown() }));
  });

  test.each([
    ["wrties: a", ':5: Unknown key "wrties". Did you mean "writes"?'],
    ["agent:\n  max_turns: 2", ':6: In agent: Unknown key "max_turns". Did you mean "maxTurns"?'],
    ["agent:\n  model:\n    provider: a\n    idd: b", ':8: In agent.model: Unknown key "idd". Did you mean "id"?'],
    ["model: m", ':5: Unknown key "model". Put it under "agent".'],
    ["include: b", ":5: The key include is given twice"],
    ["agent:\n\tmodel: m", ":6: YAML allows no tabs"],
    ["exclude: **/*.txt", ':5: YAML reads a value that starts with * as an alias. Put it in quotes: "**/*.txt".'],
    ["exclude: [a, *.txt]", ":5: YAML reads a value that starts with *"],
    ["exclude:\n  - !drafts/**", ":6: YAML reads a value that starts with !"],
    ["exclude: [docs/*.{md,mdx}]", ":5: This is not valid YAML"],
    ["  CASE: Wrong: like this.", ':5: YAML reads ": " inside a value'],
    ["verify:\n  - echo a: b", ':6: verify must be text. If it holds ": "'],
    ["maxUnits: many", ":5: maxUnits must be a whole number"],
    ["concurrency: 0", ":5: concurrency must be a whole number, 1 or more"],
    ["maxFixShrink: 50", ":5: maxFixShrink must be a share from 0 to 1"],
    ["pullRequest: { draft: maybe }", ":5: pullRequest.draft must be true or false"],
    ["sandbox: none", ":5: sandbox cannot be turned off by a task or a target. Pass the flag --sandbox none"],
    ["sandbox: { env: [A=b] }", ":5: sandbox.env must be names of variables"],
    ["agent: { judgeTools: [read, bash] }", ':5: agent.judgeTools cannot hold "bash"'],
    ["agent: { fixTools: [edti] }", ':5: agent.fixTools cannot be "edti". Did you mean "edit"?'],
    ["writes:\n  - a\n  - /etc/*", ":7: writes has /etc/*, which is absolute"],
    ["writes: docs/../../*", ':5: writes has docs/../../*, but a glob cannot hold ".."'],
    ['writes: [""]', ":5: writes is empty"],
    ["writes: docs\\*.md", ":5: writes has docs\\*.md, but a backslash escapes"],
    ["writes: a/*.md, b/*.md", ":5: writes has a/*.md, b/*.md, which looks like several globs"],
    ["id: other", ':5: The id is "other", but must equal the directory\'s name'],
    ["agent: { instructionsPath: x.md }", ":5: agent.instructionsPath names ai-tasks/tasks/spelling/x.md"],
    ["agent: { skills: none }", ":5: agent.skills names ai-tasks/tasks/spelling/none, which holds no"],
  ])("with %j fails, and says where and why", async (text, message) => {
    expect(await failure({ [TASK]: markdown(text) })).toContain(TASK + message);
  });

  test.each([
    ["no front matter", "Report typos.", ":1: The front matter is missing"],
    ["unclosed front matter", `\n---\n${SETTINGS}Report typos.`, ":2: The front matter is never closed"],
    ["a slip after blank lines", `\n\n${markdown("titel: A")}`, ':7: Unknown key "titel"'],
    ["no body", markdown("", " "), ": The task has no instructions"],
    ["no rules", "---\ninclude: a\n---\nLook.", ": The task has no rules"],
    ["no include", "---\nrules: A\n---\nLook.", ": The task includes no files"],
    ["Latin-1", Buffer.from(markdown("title: Café"), "latin1"), " is not UTF-8. Save it as UTF-8."],
    ["UTF-16", Buffer.from(markdown(), "utf16le"), " is binary or UTF-16"],
  ])("with %s fails, and names the cause", async (_, text, message) => {
    expect(await failure({ [TASK]: text })).toContain(TASK + message);
  });

  test.each(["ai-tasks/tasks/spelling.md", "ai-tasks/tasks/spelling/index.md"])(
    "in %s is told to move",
    async (path) => {
      expect(await failure({ [path]: markdown() })).toContain(
        `${path}: A task is not read from here. Move it to ${TASK}`,
      );
    },
  );

  test("loads its skills' text files", async () => {
    const { agent } = await one({
      [TASK]: markdown("agent: { skills: ../../skills }"),
      "ai-tasks/skills/style/SKILL.md": skill(),
      "ai-tasks/skills/style/more/words.txt": "colour\r\n",
      "ai-tasks/skills/style/logo.png": Buffer.from([137, 0]),
    });
    const files = { "SKILL.md": skill(), "more/words.txt": "colour\n" };
    expect(agent.skills).toEqual([{ name: "style", description: "House style.", files }]);
  });
});

describe("a code task", () => {
  test.each(["js", "mjs", "ts", "mts"])("loads from index.%s with nothing installed", async (extension) => {
    const { hooks } = await one({
      [`ai-tasks/tasks/spelling/index.${extension}`]: `import { word } from "./word.mjs";\n${code("prepare: () => word")}`,
      "ai-tasks/tasks/spelling/word.mjs":
        'import { z } from "ai-tasks-action"; export const word = z.string().parse("a");',
    });
    expect(Object.keys(hooks)).toEqual(["prepare", "judge"]);
    expect(hooks.prepare({})).toBe("a");
  });

  test("keeps `this`, and its own fix has no size limits or repairs", async () => {
    const instance = await one({ [CODE]: code("fix() { return this.describe(); }, describe() { return this.id; }") });
    expect(instance.hooks.fix({})).toBe("spelling");
    expect(instance).toMatchObject({
      maxFixFiles: Infinity,
      maxFixLines: Infinity,
      maxFixShrink: Infinity,
      repairs: 0,
    });
  });

  test.each([
    ["export const task = {};", ": There is no default export"],
    ["export default () => {};", ": The default export is not an object"],
    ["\nexport default {{;", ":2: Syntax error: Unexpected token"],
    ['\n\nthrow new Error("boom");', ":3: It threw while loading: boom"],
    ['import { z } from "zod"; export default z.a;', ':1: Cannot find "zod". Import z from "ai-tasks-action".'],
    [code().replace('"spelling"', '"other"'), ': The id is "other"'],
    [code("fixx() {}"), ': Unknown key "fixx". Did you mean "fix"?'],
    [code("scope: []"), ": scope must be a function"],
    [code().replace("judge: () => [],", ""), ": The task has no instructions. Set agent.instructions"],
  ])("%j fails, and says why", async (source, message) => {
    expect(await failure({ [CODE]: source })).toContain(CODE + message);
  });

  test("cannot share its folder with task.md", async () => {
    expect(await failure({ [CODE]: code(), [TASK]: markdown() })).toContain(`${CODE}: ${TASK} defines the same task`);
  });
});

describe("picking", () => {
  const two = { [TASK]: markdown(), "ai-tasks/tasks/tone/task.md": markdown(), "docs/a.md": "" };
  const other = "ai-tasks/targets/other.YML";

  test("with no config directory, broken-links runs, and no fix may create that directory", async () => {
    expect(await one({})).toMatchObject({ name: "broken-links", maxUnits: Infinity, configDirectory: "ai-tasks" });
  });

  test("with no targets, every task runs, and a ready-made one when asked for", async () => {
    const files = { ...two, "ai-tasks/tasks/_shared/index.ts": "", "ai-tasks/tasks/README.md": "# Tasks" };
    expect(await names(files)).toEqual(["repository/spelling", "repository/tone"]);
    expect(await names(files, { tasks: ["broken-links"] })).toEqual(["repository/broken-links"]);
  });

  test("a task in tasks/ wins over the ready-made one", async () => {
    expect((await one({ "ai-tasks/tasks/broken-links/task.md": markdown() })).rules).toHaveProperty("TYPO");
  });

  test("a broken task or entry stops no other, and is not loaded unless picked", async () => {
    const files = {
      ...two,
      [TASK]: "",
      [TARGET]: "tasks:\n  spelling:\n  tone:\n  tnoe:\n  a..b:\n  c: { tsak: tone }",
    };
    const { instances, failures } = await load(files);
    expect(instances.map(({ name }) => name)).toEqual(["tone"]);
    expect(failures.map(({ message }) => message)).toEqual([
      expect.stringContaining("front matter is missing"),
      expect.stringContaining(`${TARGET}:4: There is no task "tnoe". Did you mean "tone"?`),
      expect.stringContaining(`${TARGET}:5: "a..b" cannot be a name`),
      `${TARGET}:6: Unknown key "tsak". Did you mean "task"?`,
    ]);
    expect(await names(files, { tasks: ["tone"] })).toEqual(["site/tone"]);
  });

  test("a disabled or unlisted task runs only when asked for", async () => {
    const files = { ...two, [TARGET]: "tasks:\n  spelling:\n  off: { task: spelling, enabled: no }" };
    expect(await names(files)).toEqual(["site/spelling"]);
    expect(await names(files, { tasks: ["off", "tone"] })).toEqual(["site/off", "site/tone"]);
  });

  test("a slug picks its target whatever the case, and the other's root need not exist", async () => {
    const files = { ...two, [TARGET]: "slug: Acme/Site\ntasks: [tone]", [other]: "slug: a/b\nroot: x\ntasks: tone" };
    expect(await names(files, { slug: "acme/site" })).toEqual(["site/tone"]);
  });

  test("a config directory may be anywhere, even behind glob characters", async () => {
    const cwd = folder({ "c/tasks/spelling/task.md": markdown() }, "a [b] {c,d} (e)*?!\\ [-");
    const { instances } = await loadAt(folder({}), { cwd, config: "c" });
    expect(instances).toMatchObject([{ name: "spelling", configDirectory: undefined }]);
  });

  test.each([
    [{}, { config: "nope" }, "The config path nope does not exist"],
    [{ "ai-tasks/README.md": "" }, {}, "The config directory ai-tasks has no task and no target"],
    [two, { tasks: ["speling"] }, 'Did you mean "spelling"? Choose from: spelling, tone, broken-links.'],
    [two, { tasks: ["constructor"] }, 'There is no task "constructor"'],
    [{ [TARGET]: "tasks: a" }, { targets: ["sit"] }, 'There is no target "sit". Did you mean "site"?'],
    [{ [TARGET]: "slug: a/b\ntasks: a" }, { targets: ["site"], slug: "c/d" }, "a/b, but this checkout's origin is c/d"],
    [{ [TARGET]: "slug: a/b\ntasks: a" }, {}, "No target fits"],
    [{ [TARGET]: "" }, {}, `${TARGET}: tasks is missing or empty`],
    [{ [TARGET]: "tasks: a\nroto: b" }, {}, `${TARGET}:2: Unknown key "roto". Did you mean "root"?`],
    [{ [TARGET]: "tasks: a\n---\ntasks: b" }, {}, `${TARGET}:2: A second YAML document`],
    [{ [TARGET]: "tasks: a\nroot: gone" }, {}, `${TARGET}:2: The root gone does not exist`],
    [{ [TARGET]: "tasks: a\nroot: .." }, {}, "is outside the repository"],
    [{ [TARGET]: "tasks: a\nroot: /docs" }, {}, "is absolute"],
    [{ "ai-tasks/targets/my site.yml": "tasks: a" }, {}, '"my site" cannot be a name'],
    [{ [TARGET]: "tasks: a", "ai-tasks/targets/site.yaml": "tasks: a" }, {}, "defines the same target"],
    [{ [TARGET]: "tasks: a", [other]: "root: ./\ntasks: a" }, {}, "would share its state"],
    [{ [TARGET]: "tasks: a", [other]: "tasks: b" }, { tasks: ["broken-links"] }, "--target: other, site"],
  ])("case %# refuses the whole run, and says why", async (files, request, message) => {
    expect(await refusal(files, request)).toContain(message);
  });

  test.each(["docs/api", "./docs/api/", ".\\docs\\api", "docs/../docs//api"])(
    "the root %s is docs/api",
    async (root) => {
      const files = { [TARGET]: `root: ${root}\ntasks: broken-links`, "docs/api/a.md": "" };
      expect((await one(files)).root).toBe("docs/api");
    },
  );

  test("a root cannot leave the repository through a link", async () => {
    const top = folder({ [TARGET]: "root: out\ntasks: broken-links" });
    symlinkSync(folder({}), join(top, "out"));
    await expect(loadAt(top)).rejects.toThrow("leads outside the repository");
  });
});

describe("an entry", () => {
  const entry = (settings) => `tasks:\n  api: { task: spelling, ${settings} }`;

  test("replaces settings, and merges options and agent key by key", async () => {
    const instance = await one({
      [TASK]: markdown("writes: a\ndefaultOptions: { a: 1, b: 1 }\nagent: { model: m, maxTurns: 3 }"),
      [TARGET]: entry("writes: [], ruleIds: [B], options: { b: 2 }, agent: { maxTurns: 5 }"),
    });
    expect(instance).toMatchObject({ name: "api", taskId: "spelling", writes: [], options: { a: 1, b: 2 } });
    expect(instance.rules).toEqual({ B: "" });
    expect(instance.agent).toMatchObject({ model: "m", maxTurns: 5, instructions: expect.stringContaining("Report") });
  });

  test("replaces a verify hook with its command, and the instructions with its file", async () => {
    const instance = await one({
      [CODE]: code('verify() {}, agent: { instructions: "Old." }'),
      "ai-tasks/tasks/spelling/new.md": "New.\n",
      [TARGET]: entry("verify: make, agent: { instructionsPath: new.md }"),
    });
    expect(Object.keys(instance.hooks)).toEqual(["judge"]);
    expect(instance).toMatchObject({ verifyCommands: ["make"], agent: { instructions: "New." } });
  });

  test("takes the task's key along only to the task's endpoint", async () => {
    const task = { [TASK]: markdown("agent: { baseUrl: 'https://a.invalid', apiKey: k }") };
    expect((await one({ ...task, [TARGET]: entry("agent: { model: m }") })).agent.apiKey).toBe("k");
    const moved = await one({ ...task, [TARGET]: entry("agent: { baseUrl: 'https://b.invalid' }") });
    expect(moved.agent.apiKey).toBeUndefined();
  });

  test("of a target in code gives a ready-made task files from the config directory", async () => {
    const { agent } = await one({
      "ai-tasks/links.md": "Be careful.",
      "ai-tasks/targets/site.ts": `import { defineTarget } from "ai-tasks-action";
        export default defineTarget({ tasks: { "broken-links": { agent: { instructionsPath: "links.md" } } } });`,
    });
    expect(agent.instructions).toBe("Be careful.");
  });
});

describe("the version", () => {
  const version = async (files, request) => (await one(files, request)).version;
  const inTask = (path) => `ai-tasks/tasks/spelling/${path}`;
  const prose = { [TASK]: markdown("agent: { skills: s }"), [inTask("s/style/SKILL.md")]: skill() };
  const program = {
    [CODE]: `import "../../lib/a.js";\n${code()}`,
    "ai-tasks/lib/a.ts": 'import "./b.mjs";',
    "ai-tasks/lib/b.mjs": "export const b = 1;\n",
  };

  test.each([
    ["the body", prose, { [TASK]: markdown("agent: { skills: s }", "Other.") }],
    ["a rule", prose, { [TASK]: prose[TASK].replace("A misspelt", "A wrong") }],
    ["a skill", prose, { [inTask("s/style/SKILL.md")]: skill("Other.") }],
    ["an option", prose, { [TARGET]: "tasks: { spelling: { options: { a: 1 } } }" }],
    ["a script beside the code", program, { [inTask("check.py")]: "pass" }],
    ["a module imported from elsewhere", program, { "ai-tasks/lib/b.mjs": "export const b = 2;\n" }],
  ])("changes with %s", async (_, files, change) => {
    expect(await version({ ...files, ...change })).not.toBe(await version(files));
  });

  test.each([
    ["other settings", prose, { [TASK]: markdown("title: T\nwrites: a\nverify: b\nagent: { model: m, skills: s }") }],
    ["a target", prose, { [TARGET]: "tasks: { spelling: { include: a, maxUnits: 1, agent: { apiKey: k } } }" }],
    ["a skill's line ends", prose, { [inTask("s/style/SKILL.md")]: skill().replaceAll("\n", "\r\n") }],
    ["the code's line ends", program, { [CODE]: `\uFEFF${program[CODE].replaceAll("\n", "\r\n")}` }],
    ["cases and packages", program, { [inTask("cases/a.md")]: "a", [inTask("node_modules/a/index.js")]: "a" }],
  ])("stays with %s", async (_, files, change) => {
    expect(await version({ ...files, ...change })).toBe(await version(files));
  });

  test("of a ready-made task follows the one that it is given", async () => {
    const next = { "broken-links": async () => ({ task: links, version: "2" }) };
    expect(await version({}, { readyMade: next })).not.toBe(await version({}));
  });
});
