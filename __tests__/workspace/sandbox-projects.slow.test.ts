import { execFile, execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, cpSync, mkdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { fixesWith, folderWith, link } from "../support/commands.js";
import { KEY, startModel } from "../support/model.js";
import { CLEAN_ENV, type Files, parseRun, product, Repo } from "../support/repo.js";
import { spellingTask } from "../support/spelling.js";
import { needs } from "../support/tools.js";

beforeEach(() => needs("bwrap"));

const NOBODY = 65534;
const USERS: [string, number | undefined][] =
  process.getuid?.() === 0
    ? [
        ["root", undefined],
        ["an ordinary user", NOBODY],
      ]
    : [["an ordinary user", undefined]];

/** A home directory with a checkout in it, and the product and bubblewrap where any user can run them. */
function workstation(files: Files, uid?: number) {
  const machine = folderWith({ "home/.npmrc": "" });
  const at = (path: string) => join(machine.path, path);
  chmodSync(machine.path, 0o755);
  cpSync(dirname(product()), at("product"), { recursive: true });
  const bwrap = execFileSync("sh", ["-c", "command -v bwrap"], { env: CLEAN_ENV, encoding: "utf8" }).trim();
  cpSync(realpathSync(bwrap), at("bin/bwrap"));
  const [home, repo] = [new Repo(at("home")), new Repo(at("home/code/app"))];
  repo.write(files);
  repo.git("init", "-q", "-b", "main");
  repo.commit();

  async function run(
    model: { url: string },
    { path = [] as string[], args = [] as string[], node = process.execPath },
  ) {
    if (uid) execFileSync("chown", ["-Rh", `${uid}:${uid}`, machine.path]);
    const env = {
      ...CLEAN_ENV,
      HOME: home.path,
      PATH: [...path, at("bin"), "/usr/local/bin", "/usr/bin", "/bin"].join(":"),
      AI_TASKS_BASE_URL: model.url,
      AI_TASKS_MODEL: "scripted",
      AI_TASKS_API_KEY: KEY,
    };
    const ended = await new Promise<Parameters<typeof parseRun>[0]>((done) => {
      const options = { cwd: repo.path, env, uid, gid: uid };
      const child = execFile(
        node,
        [at("product/index.js"), "run", "--json", ...args],
        options,
        (_error, stdout, stderr) => done({ code: child.exitCode, stdout, stderr }),
      );
    });
    return parseRun(ended);
  }
  return { home, repo, run };
}

/** Copies a program to a new prefix. It keeps using the libraries that it came with. */
function install(program: string, prefix: string) {
  const real = realpathSync(program);
  mkdirSync(join(prefix, "bin"), { recursive: true });
  copyFileSync(real, join(prefix, "bin", basename(real)));
  link(new Repo(prefix), { lib: resolve(real, "../../lib") });
  return join(prefix, "bin", basename(real));
}

/** A model whose first fix corrects the typo and breaks the code, and whose second only corrects it. */
const breaksThenFixes = (broken: string) =>
  fixesWith((path, { prompt }) => [
    ["edit", { path, oldText: "teh", newText: "the" }],
    ...(prompt.includes("verify failed")
      ? []
      : [["edit", { path, oldText: "42", newText: broken }] as [string, unknown]]),
  ]);

function expectRepaired(run: Awaited<ReturnType<Repo["run"]>>, model: Awaited<ReturnType<typeof startModel>>) {
  expect(run).toMatchObject({ problems: [], fixes: { kept: 1 } });
  expect(model.requests.some(({ prompt }) => /verify failed.*got 41/s.test(prompt))).toBe(true);
}

const NODE_PROJECT = {
  ".gitignore": "node_modules\n",
  "package.json": JSON.stringify({ workspaces: ["packages/*"], scripts: { test: "node packages/server/test.js" } }),
  "packages/answer/package.json": '{ "name": "@app/answer" }',
  "packages/answer/index.js": "// teh answer\nmodule.exports = 42;\n",
  "packages/server/test.js": `const assert = require("node:assert");
assert.ok(process.execPath.startsWith(process.env.HOME + "/.nvm/"), process.execPath);
const server = require("node:http").createServer((_, reply) => reply.end(String(require("@app/answer"))));
server.listen(0, "localhost", async () => {
  const text = await (await fetch("http://localhost:" + server.address().port)).text();
  console.log("got " + text);
  process.exit(text === "42" ? 0 : 1);
});
`,
  ...spellingTask({ include: "packages/answer/*.js", verify: "npm test" }),
};

const PYTHON_PROJECT = {
  ".gitignore": "",
  "src/answer/__init__.py": "# teh answer\nVALUE = 42\n",
  "tests/test_answer.py": `import os, sys, unittest, answer

class Answer(unittest.TestCase):
    def test_value(self):
        self.assertTrue(os.path.realpath(sys.executable).startswith(os.environ["HOME"] + "/miniforge/"))
        self.assertEqual(answer.VALUE, 42, "got %d" % answer.VALUE)
`,
};

/** A virtual environment with the project installed as `pip install -e` does it for a `src` layout. */
function pythonProject(environment: string, uid?: number) {
  const station = workstation(
    { ...PYTHON_PROJECT, ...spellingTask({ include: "src/**/*.py", verify: "python -m unittest discover tests" }) },
    uid,
  );
  const python = install("/usr/bin/python3", join(station.home.path, "miniforge"));
  const venv = new Repo(join(station.home.path, environment));
  execFileSync(python, ["-m", "venv", "--without-pip", venv.path]);
  venv.write({
    ".gitignore": "*\n",
    [`lib/${basename(python)}/site-packages/__editable__.answer-1.0.pth`]: `${station.repo.path}/src\n`,
  });
  return { ...station, path: [join(venv.path, "bin")] };
}

describe.each(USERS)("as %s, with the toolchain under the home directory", (_user, uid) => {
  test("a Node project's tests listen on localhost and see the fix through a workspace link", async () => {
    const { home, repo, run } = workstation(NODE_PROJECT, uid);
    const node = install(process.execPath, join(home.path, ".nvm/versions/node/current"));
    link(repo, { "node_modules/@app/answer": "../../packages/answer" });
    const npm = realpathSync(execFileSync("sh", ["-c", "command -v npm"], { encoding: "utf8" }).trim());
    link(new Repo(dirname(node)), { npm });
    const model = await startModel(breaksThenFixes("41"));

    expectRepaired(await run(model, { path: [dirname(node)], node }), model);
    expect(repo.read("packages/answer/index.js")).toBe("// the answer\nmodule.exports = 42;\n");
  });

  test("a Python project's tests see the fix through an editable install", async () => {
    const { repo, run, path } = pythonProject("code/app/.venv", uid);
    const model = await startModel(breaksThenFixes("41"));
    expectRepaired(await run(model, { path }), model);
    expect(repo.read("src/answer/__init__.py")).toBe("# the answer\nVALUE = 42\n");
  });
});

test.each([
  ["in the checkout, with no sandbox", "code/app/.venv", ["--sandbox", "none"]],
  ["outside the checkout, with no sandbox", "envs/app", ["--sandbox", "none"]],
  ["outside the checkout, in the sandbox", "envs/app", []],
])("an editable install leads to the fix from an environment %s", async (_name, environment, args) => {
  const { run, path } = pythonProject(environment);
  const model = await startModel(breaksThenFixes("41"));
  expectRepaired(await run(model, { path, args }), model);
});

test("directories that a command left read-only do not stop the next one", async () => {
  const settings = { agent: { fixTools: ["bash"] }, verify: "test ! -e dist", concurrency: 1 };
  const files = { ".gitignore": "dist\n", "docs/a.md": "teh\n", "docs/b.md": "teh\n", ...spellingTask(settings) };
  const { run } = workstation(files, USERS.at(-1)?.[1]);
  const command = (unit: string) =>
    `echo the > ${unit}; mkdir -p dist/cache; touch dist/cache/a; chmod -R a-w dist; chmod a-w docs`;
  const model = await startModel(fixesWith((unit) => [["bash", { command: command(unit) }]]));
  expect(await run(model, {})).toMatchObject({ problems: [], fixes: { kept: 2 } });
});
