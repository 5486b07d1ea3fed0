import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filesBelow, useForge } from "../support/checkouts.js";
import { BRANCH } from "../support/hosted.js";
import { call, say, startModel, submit } from "../support/model.js";
import { createRepo, Repo, scratchFolder } from "../support/repo.js";
import { about, judgedUnits, proofreader, spellingTask } from "../support/spelling.js";

const forge = useForge();
const LATIN_1 = Buffer.from("Caf\xe9 and teh rest.\n", "latin1");
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 12\n`;

describe.each(["local", "published"])("a %s run", (place) => {
  /** Runs once, and gives what a person would commit or merge. Git's own folder must stay as it was, byte for byte. */
  async function deliver(repo: Repo, model) {
    const origin = place === "published" ? (await forge.host(repo)).origin : undefined;
    const args = origin ? ["--publish"] : [];
    const watched = origin ? repo.path : join(repo.path, ".git");
    const before = filesBelow(watched);
    const run = await repo.run({ model, args });
    expect(run.problems).toEqual([]);
    expect(filesBelow(watched)).toEqual(before);
    const again = () => repo.run({ model, args });
    if (!origin) repo.commit();
    const [holder, ref] = origin ? [origin, `refs/heads/${BRANCH}`] : [repo, "HEAD"];
    return {
      run,
      again,
      bytes: (path: string) => execFileSync("git", ["cat-file", "blob", `${ref}:${path}`], { cwd: holder.path }),
      text(path: string) {
        return this.bytes(path).toString();
      },
      mode: (path: string) => holder.git("ls-tree", ref, path).slice(0, 6),
      changed: () =>
        holder
          .git("diff", "--name-only", "-z", origin ? "main" : "HEAD~", ref, "--", ":!.ai-tasks")
          .split("\0")
          .slice(0, -1),
    };
  }

  test.each(["false", "true", "input"])(
    "keeps every other byte of CRLF and mixed files, with autocrlf=%s",
    async (value) => {
      const files = {
        "docs/crlf.md": "One.\r\nIt is teh\r\nprice.\r\nLast.\r\n",
        "docs/mixed.md": "One.\nTwo.\r\nIt is teh\r\nprice.\nLast.",
        "docs/bom.md": "\uFEFFIt is teh\nprice.\n",
      };
      const repo = await createRepo({ ...spellingTask(), ...files, "docs/latin.md": LATIN_1 });
      repo.git("config", "core.autocrlf", value);
      const model = await startModel((request) => {
        const { phase, unit, text } = about(request);
        const findings = text.includes("teh") ? [{ ruleId: "TYPO", quote: "teh\nprice", detail: "A slip." }] : [];
        if (phase === "judge") return submit({ findings });
        return request.turn > 0
          ? say("Done.")
          : call("edit", { path: unit, oldText: "teh\nprice", newText: "the $&\nprice" });
      });

      const result = await deliver(repo, model);

      for (const [path, text] of Object.entries(files)) {
        const fixed = text.replace("teh", () => "the $&");
        expect(result.text(path)).toBe(fixed);
        if (place === "local") expect(repo.read(path)).toBe(fixed);
      }
      expect(result.bytes("docs/latin.md")).toEqual(LATIN_1);
      expect(result.run).toMatchObject({
        units: { skipped: 1 },
        notes: ["docs/latin.md was skipped: it is not UTF-8."],
      });
    },
  );

  test("goes through the conversions of .gitattributes, and leaves each line on the disk its own end", async () => {
    const repo = await createRepo({
      ...spellingTask(),
      ".gitattributes": "* text=auto\ncrlf.md eol=crlf\nwide.md working-tree-encoding=UTF-16LE\nid.md ident\n",
      "docs/crlf.md": "Read teh guide.\r\nEnd.\r\n",
      "docs/mixed.md": "One.\r\nTwo.\nRead teh guide.\r\nEnd.\n",
      "docs/wide.md": Buffer.from("Read teh guide.\n", "utf16le"),
      "docs/id.md": "$Id$ Read teh guide.\n",
    });
    rmSync(join(repo.path, "docs/id.md"));
    repo.git("checkout", "docs/id.md");

    const result = await deliver(repo, await startModel(proofreader()));

    expect(["crlf", "mixed", "wide", "id"].map((name) => result.text(`docs/${name}.md`))).toEqual([
      "Read the guide.\nEnd.\n",
      "One.\nTwo.\nRead the guide.\nEnd.\n",
      "Read the guide.\n",
      "$Id$ Read the guide.\n",
    ]);
    if (place === "local") {
      expect(repo.read("docs/crlf.md")).toBe("Read the guide.\r\nEnd.\r\n");
      expect(repo.read("docs/mixed.md")).toBe("One.\r\nTwo.\nRead the guide.\r\nEnd.\n");
      expect(readFileSync(join(repo.path, "docs/wide.md"), "utf16le")).toBe("Read the guide.\n");
    }
    expect((await result.again()).units).toMatchObject({ inScope: 4, changed: 0 });
  });

  test("fixes files of any name under that name, and has nothing to do the second time", async () => {
    const names = [
      "文档/é.md",
      "a b.md",
      "-x.md",
      "[id].md",
      'say "hi".md',
      ":(top)*.md",
      "e\u0301.md",
      "a\\b.md",
      "tab\t.md",
      "12.md",
    ];
    const repo = await createRepo({
      ...spellingTask({ include: ["**/*.md"], exclude: ["ai-tasks/**"] }),
      ...Object.fromEntries(names.map((name, index) => [name, `Read teh guide ${index}.\n`])),
      "i.md": "Fine.\n",
    });
    // A name that is not UTF-8 cannot be told to a model or written back.
    writeFileSync(Buffer.from(`${repo.path}/caf\xe9.md`, "latin1"), "Read teh guide.\n");
    repo.commit();

    const result = await deliver(repo, await startModel(proofreader()));

    expect(result.run.files).toEqual(names.toSorted());
    expect(result.changed().sort()).toEqual(names.toSorted());
    expect(names.map((name) => result.text(name))).toEqual(names.map((_, index) => `Read the guide ${index}.\n`));
    expect(await result.again()).toMatchObject({ units: { inScope: 11, changed: 0 }, usage: { requests: 0 } });
  });

  test("takes no link, submodule or LFS file as a unit, and keeps a script executable", async () => {
    const outside = new Repo(scratchFolder());
    outside.write({ "private.md": "A wierd secret.\n" });
    const repo = await createRepo({
      ...spellingTask({ include: ["docs/**"], writes: ["docs/**"] }),
      ".gitattributes": "*.psd filter=lfs diff=lfs merge=lfs -text\n",
      "docs/art.psd": POINTER,
      "docs/run.sh": "echo teh end\n",
      "page.txt": "We recieve.\n",
    });
    chmodSync(join(repo.path, "docs/run.sh"), 0o755);
    symlinkSync("../page.txt", join(repo.path, "docs/inner.md"));
    symlinkSync(join(outside.path, "private.md"), join(repo.path, "docs/outer.md"));
    symlinkSync(outside.path, join(repo.path, "docs/folder"));
    const module = await createRepo({ "a.md": "Read teh guide.\n" });
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", module.path, "docs/module");
    repo.commit();
    const others = ["inner.md", "outer.md", "folder/private.md", "module/a.md", "art.psd"].map(
      (name) => `docs/${name}`,
    );
    const honest = proofreader();
    const model = await startModel((request) => {
      const path = others[request.turn - 1];
      return about(request).phase === "fix" && path ? call("write", { path, content: "Changed.\n" }) : honest(request);
    });

    const result = await deliver(repo, model);

    expect(new Set(judgedUnits(model.requests))).toEqual(new Set(["docs/run.sh"]));
    expect(result.changed()).toEqual(["docs/run.sh"]);
    expect(["run.sh", "inner.md", "outer.md"].map((name) => result.mode(`docs/${name}`))).toEqual([
      "100755",
      "120000",
      "120000",
    ]);
    expect(lstatSync(join(repo.path, "docs/run.sh")).mode & 0o777).toBe(0o755);
    expect([outside.read("private.md"), repo.read("docs/module/a.md")]).toEqual([
      "A wierd secret.\n",
      "Read teh guide.\n",
    ]);
    expect(JSON.stringify(model.requests)).not.toContain("wierd secret");
  });
});

test.each(["local", "published"])(
  "a %s run leaves whatever else a person has going on as it found it",
  async (place) => {
    const repo = await createRepo({
      ...spellingTask(),
      ".gitignore": ".env\n",
      "docs/a.md": "Read teh guide.\n",
      "notes.txt": "Old.\n",
      "crlf.txt": "Committed with CRLF.\r\n",
    });
    const module = await createRepo({ "a.md": "One.\n" });
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", module.path, "module");
    repo.commit();
    const origin = place === "published" ? (await forge.host(repo)).origin : undefined;
    new Repo(join(repo.path, "module")).commit({ "a.md": "Two.\n" });
    // From now on git sees crlf.txt as changed, and no checkout mends that.
    repo.write({ ".gitattributes": "*.txt text\n", "notes.txt": "Staged.\n", ".env": "KEY=1\n", "run.log": "Log.\n" });
    repo.git("add", "notes.txt");
    repo.write({ "notes.txt": "Unstaged.\n" });
    const own = origin ? undefined : /^(\.ai-tasks|docs\/a\.md)$/;
    const before = filesBelow(repo.path, own);

    const run = await repo.run({ model: await startModel(proofreader()), args: origin ? ["--publish"] : [] });

    expect(run).toMatchObject({ problems: [], files: ["docs/a.md"] });
    expect(filesBelow(repo.path, own)).toEqual(before);
    if (origin)
      expect(origin.git("diff", "--name-only", "main", `refs/heads/${BRANCH}`, "--", ":!.ai-tasks/spelling")).toBe(
        "docs/a.md",
      );
  },
);
