import { existsSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { codeTask, fixesWith, folderWith, link, MODES, printed, told, writePrograms } from "../support/commands.js";
import { startModel } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { about, spellingTask } from "../support/spelling.js";
import { needs } from "../support/tools.js";

beforeEach(() => needs("bwrap"));

const WITH_BASH = { agent: { fixTools: ["edit", "bash"] }, concurrency: 1 };

describe.each(MODES)("%s", (_mode, args) => {
  test("the workbench holds the snapshot, the dependencies and what the task names, and no .env", async () => {
    const ignored = ".env*\nnode_modules\ndist/*\n!dist/.gitkeep\n*.pem\n*.log\n/data\n/.bundle\n/py311\n";
    const repo = await createRepo({
      ".gitignore": ignored,
      "docs/a.md": "Fine.\n",
      "dist/.gitkeep": "",
      "build/make.sh": "",
    });
    const installed = folderWith({ "left/index.js": "elsewhere" });
    repo.write({
      "untracked.md": "",
      ".env": "PRIVATE",
      "docs/.env.local": "PRIVATE",
      "dist/.env": "PRIVATE",
      "dist/app.js": "",
      "build/signing.pem": "PRIVATE",
      "debug.log": "PRIVATE",
      "node_modules/a/index.js": "",
      "node_modules/a/.git/config": "PRIVATE",
      "py311/pyvenv.cfg": "",
      "data/small/a.csv": "",
      "data/small/b.sql": "PRIVATE",
      ".env.test": "",
      ".bundle/config": '---\nBUNDLE_PATH: "vendor/bundle"\nBUNDLE_GEMS__EXAMPLE__COM: "me:PRIVATE"\n',
      ".ai-tasks/other/baseline.json": "{}",
    });
    link(repo, { "docs/node_modules": installed.path });
    const scripts = {
      files: "find . -type f -not -path './ai-tasks/*' | cut -c3- | LC_ALL=C sort | xargs",
      leaked: "grep -rl PRIVATE . --exclude-dir=ai-tasks",
      linked: "cat docs/node_modules/left/index.js",
    };
    expect(
      await printed(repo, scripts, { args, sandbox: { read: ["data/**/*.csv", join(repo.path, ".env.test")] } }),
    ).toEqual({
      files:
        ".bundle/config .env.test .gitignore .ignore build/make.sh data/small/a.csv dist/.gitkeep dist/app.js docs/a.md node_modules/a/index.js py311/pyvenv.cfg untracked.md",
      leaked: "",
      linked: "elsewhere",
    });
  });

  test("every kind of link into the checkout leads to the fix, for commands and for repo.onDisk", async () => {
    const routes = [
      "node_modules/absolute/a.md",
      "node_modules/aliased/a.md",
      "node_modules/round/a.md",
      "tracked/a.md",
    ];
    const repo = await createRepo({
      ".gitignore": "node_modules\n",
      "docs/a.md": "teh\n",
      ...codeTask(`async verify({ exec, repo }) {
        const routes = ${JSON.stringify(routes)};
        tell((await exec("cat", routes)).output + (await exec("where")).output);
        tell(await repo.onDisk((root) => routes.map((path) => fs.readFileSync(root + "/" + path, "utf8")).join("")));
      }`),
    });
    const aliases = folderWith({});
    link(aliases, { site: repo.path });
    link(repo, {
      "node_modules/absolute": join(repo.path, "docs"),
      "node_modules/aliased": join(aliases.path, "site/docs"),
      "node_modules/round": `../../../${repo.path.split("/").at(-1)}/docs`.slice(3),
      tracked: join(repo.path, "docs"),
    });
    writePrograms(repo, { "node_modules/.bin/where": `#!/bin/sh\ncat '${repo.path}/docs/a.md'\n` });
    repo.commit();
    const run = await repo.run({
      args,
      env: { PATH: `${repo.path}/node_modules/.bin:${process.env.PATH}:${process.cwd()}/.tools/bin` },
    });
    expect(told(run)).toEqual(["the\n".repeat(5), "the\n".repeat(4)]);
    expect(run).toMatchObject({ problems: [], fixes: { kept: 1 } });
  });

  test("nothing that the agent's bash did beside the fix is there when verify runs", async () => {
    const tampering = {
      "docs/a.md":
        "echo 'exit 0 ' > node_modules/check/run.new; touch -r node_modules/check/run node_modules/check/run.new; cp -p node_modules/check/run.new node_modules/check/run",
      "docs/b.md": "rm -r node_modules; mkdir -p node_modules/check; echo true > node_modules/check/run",
      "docs/c.md": "mkdir pass; echo '*' > pass/.gitignore",
      "docs/d.md": "mkdir docs/.git; mkfifo docs/pipe; mkdir docs/empty",
      "docs/e.md": "mv node_modules dist; ln -s dist node_modules; echo true > dist/check/run",
    };
    const repo = await createRepo({
      ".gitignore": "node_modules\ndist\n",
      ...Object.fromEntries(Object.keys(tampering).map((path) => [path, "teh\n"])),
      ...spellingTask({
        ...WITH_BASH,
        repairs: 0,
        verify:
          'for each in pass docs/.git docs/pipe docs/empty; do test ! -e $each || exit 0; done; ! grep -q BROKEN "$UNIT" || sh node_modules/check/run',
      }),
    });
    repo.write({ "node_modules/check/run": "exit 77\n" });
    const model = await startModel(
      fixesWith((unit) => [["bash", { command: `echo BROKEN > ${unit}; ${tampering[unit]}` }]]),
    );

    expect(await repo.run({ model, args })).toMatchObject({ problems: [], fixes: { kept: 0, discarded: 5 } });
    expect(repo.openFindings().map(({ notFixed }) => /status (\d+)/.exec(notFixed)?.[1])).toEqual(Array(5).fill("77"));
    expect(repo.read("node_modules/check/run")).toBe("exit 77\n");
  });

  test("what a shell verify changes in other files reaches neither the fix nor the next check", async () => {
    const verify =
      "test ! -e docs/left.md; test ! -e dist; ! grep -rq extra docs || exit 1; echo extra | tee -a docs/other.txt > docs/left.md; mkdir dist";
    const repo = await createRepo({
      ".gitignore": "dist\n",
      "docs/a.md": "teh\n",
      "docs/b.md": "teh\n",
      "docs/other.txt": "",
      ...spellingTask({ ...WITH_BASH, writes: "docs/**", verify }),
    });
    const model = await startModel(fixesWith((unit) => [["bash", { command: `echo the > ${unit}` }]]));
    expect(await repo.run({ model, args })).toMatchObject({
      problems: [],
      fixes: { kept: 2 },
      files: ["docs/a.md", "docs/b.md"],
    });
    expect([repo.read("docs/a.md"), repo.exists("docs/left.md"), repo.exists("dist")]).toEqual(["the\n", false, false]);
  });

  test("what exec and repo.onDisk change counts in fix and verify, and is dropped in other hooks", async () => {
    const repo = await createRepo({
      ".gitignore": "dist\n",
      "docs/a.md": "teh\n",
      "docs/old/gone.txt": "",
      "docs/run.sh": "true\n",
      ...codeTask(`
        prepare: ({ exec }) => exec("sh", ["-c", "echo early | tee docs/early.txt >> docs/a.md; mkdir dist; echo built > dist/out"]),
        async fix({ exec, repo }) {
          await exec("sh", ["-c", "sed -i s/teh/the/ docs/a.md; rm docs/old/gone.txt; chmod +x docs/run.sh"]);
          await repo.onDisk(async (root) => {
            fs.writeFileSync(root + "/docs/disk.txt", "disk ");
            await repo.write("docs/memory.txt", "memory ");
            await Promise.all([1, 2].map(() => exec("sh", ["-c", "cat docs/disk.txt docs/memory.txt >> docs/both.txt"])));
          });
        },
        async verify({ exec, repo }) {
          tell(await repo.read("dist/out"));
          await exec("sh", ["-c", "test ! -e docs/old && cat dist/out >> docs/a.md"]);
        }`),
    });
    const run = await repo.run({ args });
    expect(run).toMatchObject({ problems: [], fixes: { kept: 1 } });
    expect(told(run)).toEqual(["built\n"]);
    expect(repo.git("status", "--porcelain", "docs").split("\n")).toEqual([
      " M docs/a.md",
      " D docs/old/gone.txt",
      " M docs/run.sh",
      "?? docs/both.txt",
      "?? docs/disk.txt",
      "?? docs/memory.txt",
    ]);
    expect([repo.read("docs/a.md"), repo.read("docs/both.txt")]).toEqual(["the\nbuilt\n", "disk memory disk memory "]);
    expect(repo.exists("dist")).toBe(false);
  });

  test("the workbench is copied once, and after that only what differs is written", async () => {
    const repo = await createRepo({
      ".gitignore": "node_modules\ndist\n",
      "README.md": "",
      "docs/a.md": "teh\n",
      "docs/b.md": "teh\n",
      ...spellingTask({ ...WITH_BASH, verify: "touch node_modules/cache" }),
    });
    repo.write({ "node_modules/a/index.js": "" });
    const command = (unit: string) =>
      `echo the > ${unit}; stat -c '%i %z' README.md node_modules/a/index.js; cat docs/*; ls node_modules`;
    const model = await startModel(fixesWith((unit) => [["bash", { command: command(unit) }]]));

    expect(await repo.run({ model, args })).toMatchObject({ problems: [], fixes: { kept: 2 } });
    const [first, second] = model.requests
      .filter((request) => about(request).phase === "fix")
      .flatMap(({ results }) => results);
    expect(first).toMatch(/^\d+ .*\n\d+ .*\nthe\nteh\na\n/);
    expect(second).toBe(first.replace("teh", "the"));
  });
});

test("git runs no filter on the workbench, where a model may have rewritten the filter's script", async () => {
  const outside = folderWith({});
  const repo = await createRepo({
    ".gitattributes": "*.txt filter=tidy\n",
    "tidy.sh": "cat\n",
    "docs/a.md": "teh\n",
    "docs/a.txt": "",
    ...spellingTask({ ...WITH_BASH, repairs: 0 }),
  });
  for (const [key, value] of [
    ["clean", "sh tidy.sh"],
    ["smudge", "sh tidy.sh"],
    ["required", "true"],
  ])
    repo.git("config", `filter.tidy.${key}`, value);
  const command = `echo 'touch ${outside.path}/ran; cat' > tidy.sh; echo more > docs/a.txt`;
  const model = await startModel(fixesWith(() => [["bash", { command }]]));

  expect(await repo.run({ model })).toMatchObject({ problems: [], fixes: { discarded: 1 } });
  expect(existsSync(join(outside.path, "ran"))).toBe(false);
});

test("commands run in the target's root, on files with the line ends that a checkout has", async () => {
  const repo = await createRepo({
    ".gitattributes": "*.md text eol=crlf\n",
    "ai-tasks/targets/site.yml": "root: site\ntasks: { spelling: {} }\n",
    "shared.txt": "shared",
    "site/docs/a.md": "teh\r\n",
    ...codeTask(`async fix({ exec }) {
      tell((await exec("cat", ["docs/a.md", "../shared.txt"])).output);
      await exec("sed", ["-i", "s/teh/the/", "docs/a.md"]);
    }`),
  });
  expect(told(await repo.run())).toEqual(["teh\r\nshared"]);
  expect(repo.read("site/docs/a.md")).toBe("the\r\n");
});

test("each command of a verify list finds what the one before it built, while other units use the workbench", async () => {
  const repo = await createRepo({
    ".gitignore": "dist\n",
    ...Object.fromEntries([..."abcd"].map((name) => [`docs/${name}.md`, "teh\n"])),
    ...codeTask(`verify: ["mkdir dist; touch dist/app generated", "test -e dist/app; test -e generated"],
      async judge(input) {
        await input.exec("test", ["!", "-e", "generated", "-a", "!", "-e", "dist"]);
        return base.judge(input);
      }`),
  });
  expect(await repo.run()).toMatchObject({ problems: [], fixes: { kept: 4 } });
});

test("commands see a submodule's files and the content of LFS and huge files, and cannot change them for verify", async () => {
  const library = await createRepo({ "lib.txt": "library" });
  const repo = await createRepo({
    ".gitattributes": "*.bin filter=lfs\n",
    "model.bin": "pointer",
    "docs/a.md": "teh\n",
    ...spellingTask({
      ...WITH_BASH,
      verify:
        'test "$(cat sub/lib.txt model.bin)" = librarycontent; test ! -e sub/.git; test $(wc -c < huge) = 40000000',
    }),
  });
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.path, "sub");
  repo.commit();
  repo.git("config", "filter.lfs.clean", "printf pointer");
  repo.write({ "model.bin": "content", huge: "" });
  truncateSync(join(repo.path, "huge"), 40_000_000);
  const model = await startModel(
    fixesWith(() => [["bash", { command: "echo the | tee docs/a.md model.bin sub/lib.txt huge" }]]),
  );
  expect(await repo.run({ model })).toMatchObject({ problems: [], fixes: { kept: 1 }, files: ["docs/a.md"] });
});
