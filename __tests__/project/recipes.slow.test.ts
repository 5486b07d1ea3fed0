import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { useLinters } from "../../src/runtime/use-linters.js";
import { USES } from "../support/act.js";
import { one } from "../support/config.js";
import { startModel } from "../support/model.js";
import { createRepo, type Files } from "../support/repo.js";
import { editor } from "../support/spelling.js";
import { needs, toolPath } from "../support/tools.js";

// A recipe is a section of the page, and each of its code blocks is a file, named by the line above it.
const [, ...sections] = readFileSync("docs/recipes.md", "utf8").split(/^## /m);
const RECIPES = new Map(
  sections.map((section) => {
    const blocks = [...section.matchAll(/^`(.+)`:\n\n```\w+\n([\s\S]*?)^```$/gm)];
    return [section.split("\n")[0], Object.fromEntries(blocks.map(([, path, text]) => [path, text]))];
  }),
);
const tested: string[] = [];

function recipe(title: string, check: (files: Record<string, string>) => Promise<void>) {
  tested.push(title);
  test(`the recipe "${title}" works`, () => check(RECIPES.get(title)));
}

const PACKAGE: Files = {
  "package.json": JSON.stringify({ name: "parcl", version: "2.0.0", scripts: { test: "node --check src/size.js" } }),
};

recipe("Try a task without letting it change anything", async (files) => {
  const repo = await createRepo({ ...files, "docs/a.md": "Read teh guide.\n" });
  const model = await startModel(editor({ teh: "the" }, "SPELLING"));

  expect(await repo.run({ model })).toMatchObject({ problems: [], findings: { open: 1 }, files: [] });

  const target = "ai-tasks/targets/repository.yml";
  repo.commit({ [target]: files[target].replace(/^ *writes:.*\n/m, "") });
  await repo.run({ model });
  expect(repo.read("docs/a.md")).toBe("Read the guide.\n");
});

recipe("Enforce a style guide", async (files) => {
  const repo = await createRepo({ ...files, "docs/a.md": "Now log in to Parcl.\n" });
  const model = await startModel((request) =>
    editor(request.prompt.includes("Now log in") ? { "log in": "sign in" } : {}, "STYLE")(request),
  );

  expect(await repo.run({ model })).toMatchObject({ problems: [], units: { inScope: 1 } });
  expect(model.requests[0].system).toContain('never "log in"');
  expect(repo.read("docs/a.md")).toBe("Now sign in to Parcl.\n");
});

recipe("Write a rule of your own in plain words", async (files) => {
  needs("bwrap");
  const repo = await createRepo({ ...files, ...PACKAGE, "src/size.js": 'throw new Error("Invalid input");\n' });
  const model = await startModel(editor({ "Invalid input": "The size must be a number" }, "VAGUE_ERROR"));

  expect(await repo.run({ model })).toMatchObject({ problems: [], fixes: { kept: 1 } });
  expect(repo.read("src/size.js")).toBe('throw new Error("The size must be a number");\n');
});

recipe("Replace outdated terms", async (files) => {
  const repo = await createRepo({ ...files, "docs/a.md": "Our web site has an e-mail form.\n\nSend an e-mail.\n" });

  expect(await repo.run()).toMatchObject({ problems: [], findings: { open: 0 } });
  expect(repo.read("docs/a.md")).toBe("Our website has an email form.\n\nSend an email.\n");
});

recipe("Keep a version number in step", async (files) => {
  const readme = (version: string) => `Run \`npm install parcl@${version}\` and \`npm install other@1.0.0\`.\n`;
  const repo = await createRepo({ ...files, ...PACKAGE, "README.md": readme("2.0.0") });
  expect(await repo.run()).toMatchObject({ problems: [], findings: { new: 0 } });

  for (const version of ["2.1.0-beta.1", "2.1.0"]) {
    repo.commit({ "package.json": JSON.stringify({ name: "parcl", version }) });
    await repo.run();
    expect(repo.read("README.md")).toBe(readme(version));
  }
});

recipe("Report pages that are overdue for review", async (files) => {
  const page = (date: string) => `---\nreview-by: ${date}\n---\n# Page\n`;
  const pages = { "docs/old.md": page("2020-01-01"), "docs/new.md": page("2999-01-01"), "docs/none.md": "# Page\n" };
  const repo = await createRepo({ ...files, ...pages });

  expect(await repo.run()).toMatchObject({ problems: [], units: { judged: 3 } });
  expect(repo.openFindings("overdue")).toMatchObject([{ unit: "docs/old.md", quote: "review-by: 2020-01-01" }]);
});

recipe("Check links to the web", async (files) => {
  // It is only loaded: even a dry run would start jq, which `npm run tools` does not install.
  expect(await one(files, { useLinters })).toMatchObject({ name: "web-links", writes: [], sandbox: { network: true } });
});

recipe("Add tests to one part of the code", async (files) => {
  const source = "export const one = 1;\n";
  const repo = await createRepo({ ...files, ...PACKAGE, "src/billing/tax.js": source, "src/size.js": source });

  expect(await repo.run({ args: ["--dry-run"] })).toMatchObject({
    problems: [],
    due: [{ unit: "src/billing/tax.js" }],
  });
});

recipe("Give each package of a monorepo its own pull request", async (files) => {
  const pages = ["api", "web"].flatMap((name) => [
    [`packages/${name}/README.md`, "[Guide](Guide.md)\n"],
    [`packages/${name}/guide.md`, "# Guide\n"],
  ]);
  const repo = await createRepo({ ...files, ...Object.fromEntries(pages) });

  expect(await repo.run()).toMatchObject({
    problems: [],
    tasks: [
      { target: "api", fixes: { kept: 1 } },
      { target: "web", fixes: { kept: 1 } },
    ],
  });
});

recipe("Spend as little as possible", async (files) => {
  needs("actionlint");
  const repo = await createRepo(files);
  const { steps } = parse(files[".github/workflows/ai-tasks.yml"]).jobs.run;
  const inputs: Record<string, string> = steps.find(({ uses }) => uses === USES).with;

  const lint = spawnSync(toolPath("actionlint"), [], { cwd: repo.path, encoding: "utf8" });
  const { result } = await repo.action({ ...inputs, model: "any", "api-key": "", publish: "false", "dry-run": "true" });

  expect(lint).toMatchObject({ status: 0, stdout: "" });
  expect(Object.keys(parse(readFileSync("action.yml", "utf8")).inputs)).toEqual(
    expect.arrayContaining(Object.keys(inputs)),
  );
  expect(result).toMatchObject({ ok: true, problems: [] });
});

test("every recipe has a test, and every code block of the page is one of a recipe's files", () => {
  expect([...RECIPES.keys()]).toEqual(tested);
  expect([...RECIPES.values()].flatMap(Object.keys)).toHaveLength(sections.join("").match(/^```\w/gm).length);
});
