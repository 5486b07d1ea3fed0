import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createRepo } from "../../support/repo.js";

/** Runs the task on a new repository. Findings are given by their destinations, sorted. */
async function check(files) {
  const repo = await createRepo(files);
  await repo.run();
  const findings = repo.openFindings("broken-links");
  const named = (fixed) =>
    findings
      .filter(({ fix }) => Boolean(fix) === fixed)
      .map(({ discriminator }) => discriminator)
      .sort();
  return { repo, findings, repaired: named(true), reported: named(false) };
}

test("anchors of headings with emoji and accents pass, encoded or not", async () => {
  const page = "## 🚀 Start\n## Größe\n[a](#-start) [b](#größe) [c](#gr%C3%B6%C3%9Fe)\n";
  const { repo, findings } = await check({ "a.md": page, "control.md": "[a](a.md#-stop)\n" });
  expect(findings).toMatchObject([{ unit: "control.md" }]);
  expect(repo.read("a.md")).toBe(page);
});

test("HTML anchors count from any page, but not from inside a fence", async () => {
  const links = (page) => `[a](${page}#old_name) [b](${page}#faq) [c](${page}#fenced)\n`;
  const { reported } = await check({
    "a.md": `<a name='old_name'></a>\n\n<h2 id="faq">Questions</h2>\n\n~~~\n<a id="fenced"></a>\n~~~\n${links("")}`,
    "b.md": links("a.md"),
  });
  expect(reported).toEqual(["#fenced", "a.md#fenced"]);
});

test("a leading slash is the top of the repository, and a folder has its README's anchors", async () => {
  const { findings } = await check({
    "docs/a/b.md": "[a](/docs/guide.md#install)\n[b](/docs/guide.md#gone)\n[c](/docs#intro)\n",
    "docs/guide.md": "# Install\n",
    "docs/README.md": "# Intro\n",
  });
  expect(findings).toMatchObject([{ ruleId: "BROKEN_ANCHOR", line: 2, quote: "[b](/docs/guide.md#gone)" }]);
});

test("a link is rewritten in prose, and not in code or a comment", async () => {
  const link = "[a](setup.md)";
  const rest = `\n\n~~~\n${link}\n~~~\n\n    ${link}\n\n\`${link}\`\n\n<!-- ${link} -->\n`;
  const { repo, findings } = await check({ "a.md": link + rest, "docs/setup.md": "" });
  expect(findings).toMatchObject([{ line: 1 }]);
  expect(repo.read("a.md")).toBe(`[a](docs/setup.md)${rest}`);
});

test("wrong letter case is corrected, and a page that git ignores is reported", async () => {
  const { repo, repaired, reported } = await check({
    ".gitignore": "private.md\n",
    "private.md": "# Private\n",
    "a.md": "[a](Docs/Guide.md) [b](private.md)\n",
    "docs/guide.md": "# Guide\n",
  });
  expect({ repaired, reported }).toEqual({ repaired: ["Docs/Guide.md"], reported: ["private.md"] });
  expect(repo.read("a.md")).toBe("[a](docs/guide.md) [b](private.md)\n");
});

test("only the src of a moved image changes, and nothing is guessed for a deleted page", async () => {
  const page = '<img src="img/logo.png" width="80">\n<a href="docs/deleted.md">Old</a>\n';
  const { repo, repaired, reported } = await check({ "README.md": page, "assets/logo.png": "x", "docs/kept.md": "" });
  expect({ repaired, reported }).toEqual({ repaired: ["img/logo.png"], reported: ["docs/deleted.md"] });
  expect(repo.read("README.md")).toBe(page.replace("img/", "assets/"));
});

test("unquoted ids, ids in cells, wrapped links and a bare # pass", async () => {
  const anchors = '<a id=plain></a>\n\n| a |\n|---|\n| <a id="cell"></a> |\n\n';
  const links = "[one\ntwo](#plain) [c][ref] [top](#) [control](#absent)\n\n[ref]:\n  #cell\n";
  expect((await check({ "a.md": anchors + links })).reported).toEqual(["#absent"]);
});

test("a dead definition used twenty times is one finding", async () => {
  const { findings } = await check({ "a.md": `${"[a][ref]\n".repeat(20)}\n[ref]: gone.md\n` });
  expect(findings).toMatchObject([{ ruleId: "BROKEN_LINK", line: 22, quote: "[ref]: gone.md" }]);
});

test("a former slug is repaired, and an anchor near two headings is reported with both", async () => {
  const page =
    "## open(path, mode, flags)\n## Set up a client\n## Set up a server\n[a](#openpath-mode) [b](#set-up-a)\n";
  const { repo, findings } = await check({ "a.md": page });
  expect(repo.read("a.md")).toBe(page.replace("#openpath-mode", "#openpath-mode-flags"));
  expect(findings.filter(({ fix }) => !fix)).toMatchObject([
    { detail: expect.stringContaining("`#set-up-a-client` or `#set-up-a-server`") },
  ]);
});

test("a repair keeps the byte-order mark and line ends of a page with any Markdown extension", async () => {
  const page = "\uFEFF---\r\ntitle: A\r\n---\r\n> - [a](./setup.md 'Title')\r\n\n[b](./setup.md)";
  const { repo } = await check({ "A.Markdown": page, "docs/setup.md": "" });
  expect(repo.read("A.Markdown")).toBe(page.replaceAll("./setup", "./docs/setup"));
});

test("node_modules and pages that are not text are left out, and links to the latter pass", async () => {
  const { reported } = await check({
    "node_modules/a/README.md": "[a](gone.md)\n",
    "binary.md": "\0[a](gone.md)\n",
    "a.md": "[a](binary.md#any) [control](absent.md)\n",
  });
  expect(reported).toEqual(["absent.md"]);
});

test("links from a target's root may leave it, and a leading slash is still the top", async () => {
  const repo = await createRepo({
    "ai-tasks/targets/site.yml": "root: site\ntasks:\n  broken-links: {}\n",
    "site/a.md": "[a](../guide.md#install) [b](/guide.md) [c](/Guide.md) [d](../../../issues)\n",
    "guide.md": "# Install\n",
  });
  await repo.run();
  expect(repo.read("site/a.md")).toBe("[a](../guide.md#install) [b](/guide.md) [c](/guide.md) [d](../../../issues)\n");
});

test("links to symbolic links, LFS files and submodules pass", async () => {
  const repo = await createRepo({
    ".gitattributes": "big.md filter=lfs\n",
    "big.md": `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 1\n`,
    "docs/guide.md": "",
    "a.md": "[a](alias#x) [b](alias/guide.md) [c](big.md#x) [d](module) [e](module/a.md#x) [control](absent.md)\n",
  });
  symlinkSync("docs", join(repo.path, "alias"));
  repo.git("clone", "-q", ".", "module");
  repo.commit();
  await repo.run();
  expect(repo.openFindings("broken-links")).toMatchObject([{ discriminator: "absent.md" }]);
});

test("a page is judged again when its target changes or moves, and not when another file does", async () => {
  const { repo } = await check({ "a.md": "[a](guide.md#install)\n", "guide.md": "# Install\n" });
  repo.commit({ "other.md": "# Other\n" });
  expect((await repo.run()).units.judged).toBe(1);
  repo.commit({ "guide.md": null, "docs/guide.md": "# Installation\n" });
  await repo.run();
  expect(repo.read("a.md")).toBe("[a](docs/guide.md#installation)\n");
  expect((await repo.run()).units.judged).toBe(0);
});

test("a reported link is repaired once its target turns up", async () => {
  const { repo, reported } = await check({ "a.md": "[a](setup.md)\n" });
  expect(reported).toEqual(["setup.md"]);
  repo.commit({ "docs/setup.md": "" });
  await repo.run();
  expect(repo.read("a.md")).toBe("[a](docs/setup.md)\n");
});

test("a rejected repair is not made again when another link on its line is repaired", async () => {
  const { repo, findings } = await check({ "a.md": "[a](setup.md)\n", "docs/setup.md": "", "docs/usage.md": "" });
  await repo.cli(["reject", findings[0].id, "--reason", "The build makes it."]);
  repo.commit({ "a.md": `${repo.read("a.md").trim()} [b](usage.md)\n` });
  await repo.run();
  expect(repo.read("a.md")).toBe("[a](setup.md) [b](docs/usage.md)\n");
});
