import { chownSync, mkdirSync, readFileSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filesBelow, useForge } from "../support/checkouts.js";
import { BRANCH, runnerClone } from "../support/hosted.js";
import { startModel } from "../support/model.js";
import { createRepo, Repo, scratchFolder } from "../support/repo.js";
import { judgedUnits, proofreader, spellingTask } from "../support/spelling.js";

const forge = useForge();
const START = { ...spellingTask(), "docs/a.md": "Read teh guide.\n", "docs/b.md": "Fine.\n" };
const FIXED = "Read the guide.\n";

describe("a local run", () => {
  test.each(["sha1", "sha256"])("works in a %s repository with no commit yet", async (format) => {
    const repo = new Repo(scratchFolder());
    repo.git("init", "-q", `--object-format=${format}`);
    repo.write(START);
    const model = await startModel(proofreader());
    expect(await repo.run({ model })).toMatchObject({ problems: [], files: ["docs/a.md"] });
    expect([repo.read("docs/a.md"), repo.exists(".git/index")]).toEqual([FIXED, false]);
    expect((await repo.run({ model })).usage.requests).toBe(0);
  });

  test("works in a linked worktree, from a folder below its top, and leaves the main one alone", async () => {
    const main = await createRepo(START);
    const linked = new Repo(join(scratchFolder(), "my linked é"));
    main.git("worktree", "add", "-q", "-b", "side", linked.path);
    const before = filesBelow(main.path);
    const run = await new Repo(join(linked.path, "docs")).run({ model: await startModel(proofreader()) });
    expect([run.problems, linked.read("docs/a.md")]).toEqual([[], FIXED]);
    expect(filesBelow(main.path)).toEqual(before);
  });

  test("works inside a submodule", async () => {
    const [outer, module] = [await createRepo(), await createRepo(START)];
    outer.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", module.path, "module");
    const run = await new Repo(join(outer.path, "module")).run({ model: await startModel(proofreader()) });
    expect([run.problems, outer.read("module/docs/a.md")]).toEqual([[], FIXED]);
  });

  test("takes the working tree as it is, whatever the index says", async () => {
    const pages = ["edited", "deleted", "assumed", "skipped", "uncached", "folder", "linked/a"];
    const repo = await createRepo({
      ...spellingTask(),
      ...Object.fromEntries(pages.map((name) => [`docs/${name}.md`, `Fine ${name}.\n`])),
      ".gitignore": "ignored.md\n",
    });
    repo.git("update-index", "--assume-unchanged", "docs/assumed.md");
    repo.git("update-index", "--skip-worktree", "docs/skipped.md");
    repo.git("rm", "-q", "--cached", "docs/uncached.md");
    repo.write({ "docs/deleted.md": null, "docs/folder.md": null, "docs/linked": null });
    const slipped = ["assumed", "edited", "folder.md/a", "intended", "skipped", "uncached", "untracked"].map(
      (name) => `docs/${name}.md`,
    );
    repo.write(
      Object.fromEntries(
        [...slipped, "docs/ignored.md", "docs/nested/a.md"].map((path) => [path, "Read teh guide.\n"]),
      ),
    );
    repo.git("add", "--intent-to-add", "docs/intended.md");
    repo.git("init", "-q", "docs/nested");
    symlinkSync("nested", join(repo.path, "docs/linked"));

    const run = await repo.run({ model: await startModel(proofreader()) });

    expect(run).toMatchObject({ problems: [], notes: [], units: { inScope: slipped.length }, files: slipped });
    expect(slipped.map((path) => repo.read(path))).toEqual(slipped.map(() => FIXED));
  });

  test("leaves a merge in progress as it is", async () => {
    const repo = await createRepo(START);
    repo.git("checkout", "-q", "-b", "side");
    repo.commit({ "docs/b.md": "Theirs.\n" });
    repo.git("checkout", "-q", "main");
    repo.commit({ "docs/b.md": "Ours.\n" });
    expect(() => repo.git("merge", "side")).toThrow();
    const own = /^(\.ai-tasks|docs\/a\.md)$/;
    const before = filesBelow(repo.path, own);

    const run = await repo.run({ model: await startModel(proofreader()) });

    expect([run.problems, repo.read("docs/a.md")]).toEqual([[], FIXED]);
    expect(filesBelow(repo.path, own)).toEqual(before);
  });

  test("neither reads nor copies a huge untracked file, and skips it with the reason", async () => {
    const repo = await createRepo(START);
    repo.write({ "docs/dump.md": "" });
    // It takes no room on the disk, but reading it would take longer than a test may.
    truncateSync(join(repo.path, "docs/dump.md"), 2 ** 40);
    const model = await startModel(proofreader());

    const run = await repo.run({ model });

    expect(run).toMatchObject({
      problems: [],
      files: ["docs/a.md"],
      notes: ["docs/dump.md was skipped: it is over 512 KiB."],
    });
    expect((await repo.run({ model })).units).toMatchObject({ inScope: 3, changed: 0 });
  });

  test("gives commands the real bytes of a large untracked file", async () => {
    const repo = await createRepo({ ...START, ...spellingTask({ verify: 'test "$(wc -c < photo.jpg)" -eq 2000000' }) });
    repo.write({ "photo.jpg": Buffer.alloc(2_000_000) });
    const run = await repo.run({ model: await startModel(proofreader()), args: ["--sandbox=none"] });
    expect(run).toMatchObject({ problems: [], files: ["docs/a.md"] });
  });

  test.runIf(process.getuid?.() === 0)("as root leaves a file its owner", async () => {
    const repo = await createRepo(START);
    chownSync(join(repo.path, "docs/a.md"), 1234, 1234);
    await repo.run({ model: await startModel(proofreader()) });
    expect([repo.read("docs/a.md"), statSync(join(repo.path, "docs/a.md")).uid]).toEqual([FIXED, 1234]);
  });
});

describe("in a sparse checkout", () => {
  test.each(["--no-sparse-index", "--sparse-index"])(
    "with %s, files and state outside it still count",
    async (option) => {
      const repo = await createRepo(START);
      const model = await startModel(proofreader());
      await repo.run({ model });
      repo.commit({ "docs/c.md": "A wierd page.\n" });
      repo.git("sparse-checkout", "set", "--cone", option, "ai-tasks");
      const before = filesBelow(join(repo.path, ".git"));
      model.requests.length = 0;

      expect(await repo.run({ model })).toMatchObject({ problems: [], units: { inScope: 3, changed: 1 } });

      expect(new Set(judgedUnits(model.requests))).toEqual(new Set(["docs/c.md"]));
      expect([repo.read("docs/c.md"), repo.exists("docs/a.md")]).toEqual(["A weird page.\n", false]);
      expect(Object.keys(repo.baseline())).toHaveLength(3);
      expect(filesBelow(join(repo.path, ".git"))).toEqual(before);
      expect((await repo.run({ model })).units).toMatchObject({ inScope: 3, changed: 0 });
    },
  );

  test("that leaves out the config directory, a run says so and does not fall back on broken-links", async () => {
    const repo = await createRepo(START);
    repo.git("sparse-checkout", "set", "--cone", "docs");
    expect(await repo.run()).toMatchObject({
      code: 1,
      problems: [expect.stringContaining("git sparse-checkout add ai-tasks")],
    });
  });
});

describe("from a partial, sparse clone", () => {
  test.each(["local", "published"])("a %s run fetches its units in one call, and no other file", async (place) => {
    const pages = Array.from({ length: 12 }, (_, index) => [`docs/${index}.md`, `Page ${index} is fine.\n`]);
    const hosted = await forge.create({ ...START, ...Object.fromEntries(pages), "assets/film.bin": "Large.\n" });
    const origin = new Repo(hosted.folder);
    origin.git("config", "uploadpack.allowFilter", "true");
    const repo = new Repo(scratchFolder(), hosted.env);
    repo.git("clone", "-q", "--filter=blob:none", "--sparse", hosted.remoteUrl, ".");
    repo.git("sparse-checkout", "set", "ai-tasks");
    // The origin's side of each fetch notes what was asked of it.
    const log = join(scratchFolder(), "asked");
    repo.git("config", "remote.origin.uploadpack", `f() { tee -a '${log}' | git upload-pack "$@"; }; f`);
    const before = filesBelow(join(repo.path, ".git"));

    const run = await repo.run({
      model: await startModel(proofreader()),
      args: place === "local" ? [] : ["--publish"],
    });

    expect(run).toMatchObject({ problems: [], units: { judged: 14 }, files: ["docs/a.md"] });
    const asked = readFileSync(log, "latin1");
    expect(asked.match(/command=fetch/g)).toHaveLength(1);
    expect(asked).not.toContain(origin.git("rev-parse", "main:assets/film.bin"));
    expect(filesBelow(join(repo.path, ".git"))).toEqual(before);
  });
});

describe("a published run", () => {
  test.each(["blob:none", "tree:0"])(
    "goes on with its pull request from a shallow, sparse clone with --filter=%s",
    async (filter) => {
      const hosted = await forge.create({ ...START, ...spellingTask({ verify: "test -s docs/b.md" }) });
      const origin = new Repo(hosted.folder);
      origin.git("config", "uploadpack.allowFilter", "true");
      const model = await startModel(proofreader());
      for (const page of ["docs/a.md", "docs/c.md"]) {
        const repo = new Repo(scratchFolder(), hosted.env);
        repo.git("clone", "-q", "--depth=1", `--filter=${filter}`, "--sparse", hosted.remoteUrl, ".");
        repo.git("sparse-checkout", "set", "ai-tasks");
        const before = filesBelow(repo.path);
        const run = await repo.run({ model, args: ["--publish", "--sandbox=none"] });
        expect(run).toMatchObject({ problems: [], files: [page], pullRequest: { number: 1 } });
        expect(filesBelow(repo.path)).toEqual(before);
        await hosted.push("main", { "docs/c.md": "A wierd page.\n" });
      }
    },
  );

  test("from a shallow clone behind its origin leaves the clone, its index and its depth byte for byte", async () => {
    const hosted = await forge.create(START);
    await hosted.push("main", { "docs/c.md": "Fine too.\n" });
    const repo = await runnerClone(hosted);
    const model = await startModel(proofreader());
    const before = filesBelow(repo.path);
    for (const page of ["A wierd page.\n", "We recieve it.\n"]) {
      await hosted.push("main", { [`docs/${page.length}.md`]: page });
      expect(await repo.run({ model, args: ["--publish"] })).toMatchObject({
        problems: [],
        pullRequest: { number: 1 },
      });
    }
    expect(filesBelow(repo.path)).toEqual(before);
    expect(
      new Repo(hosted.folder).git("grep", "-h", "-e", "weird", "-e", "receive", `refs/heads/${BRANCH}`, "--", "docs"),
    ).toBe("A weird page.\nWe receive it.");
  });

  test("works from a linked worktree", async () => {
    const main = await createRepo(START);
    const { origin } = await forge.host(main);
    const linked = new Repo(join(scratchFolder(), "linked"), main.env);
    mkdirSync(linked.path);
    main.git("worktree", "add", "-q", "--detach", linked.path);
    const before = [filesBelow(main.path), filesBelow(linked.path)];
    expect((await linked.run({ model: await startModel(proofreader()), args: ["--publish"] })).problems).toEqual([]);
    expect(origin.git("show", `refs/heads/${BRANCH}:docs/a.md`)).toBe(FIXED.trim());
    expect([filesBelow(main.path), filesBelow(linked.path)]).toEqual(before);
  });
});
