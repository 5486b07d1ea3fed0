import { expect, test } from "vitest";
import { below, command, PAGE, PROJECT, stepOf, target, writer } from "../../support/docs-update.js";
import { startModel, submit } from "../../support/model.js";
import { createRepo } from "../../support/repo.js";

test("only a commit after the first run is documented, and one with nothing to document costs a request at most", async () => {
  const repo = await createRepo({ ...PROJECT, "src/cli.js": command("--old") });
  const model = await startModel(writer());
  expect(await repo.run({ model })).toMatchObject({ code: 0, usage: { requests: 0 } });

  repo.commit({ "test/cli.js": command("--tested"), "deploy/.env.sh": "export PASSWORD=made-up\n" });
  repo.commit({ "src/cli.js": `// A comment.\n${command("--old")}` });
  repo.commit({ "src/cli.js": command("--old", "--own"), "docs/flags.md": `${PAGE}\nSee also \`--own\`.\n` });
  repo.commit({ "src/cli.js": command("--old", "--own", "--new") }, "Add a flag");
  const commit = repo.git("rev-parse", "--short=7", "HEAD");
  expect(await repo.run({ model })).toMatchObject({ code: 0, problems: [], files: ["docs/flags.md"] });

  expect(model.requests.map(stepOf).sort()).toEqual(["look", "spot", "spot", "write"]);
  expect(model.requests.find((each) => stepOf(each) === "spot").tools).toEqual(["submit_result"]);
  expect(repo.git("diff", "-U0", "docs").match(/^[+-](?![+-]{2}).*/gm)).toEqual(["+- `--new` is a flag."]);
  const [finding] = repo.openFindings("docs-update");
  expect(finding.detail).toBe(`Commit ${commit} ("Add a flag") added \`--new\`: a flag`);
  expect(finding.fix.proof.says).toContain("`--new` at src/cli.js:4");
});

test("an invented name, a changelog, a translation and a generated page are sent back, and then dropped", async () => {
  const others = {
    "CHANGELOG.md": PAGE,
    "docs/made.md": PAGE,
    "docs/fr/flags.md": PAGE,
    "docs/api.md": `<!-- Do not edit. -->\n${PAGE}`,
  };
  const repo = await createRepo({
    ...PROJECT,
    ...others,
    ".gitattributes": "docs/made.md linguist-generated\n",
    "test/cli.js": command("--newer"),
  });
  const wrong = [below("- `--new` is like `--newer`."), ...Object.keys(others).map((path) => below("`--new`", path))];
  const model = await startModel(writer({ write: () => submit({ additions: wrong }) }));
  await repo.run({ model });
  repo.commit({ "src/cli.js": `${command("--new")}// Or --newer?\n` });

  expect(await repo.run({ model })).toMatchObject({ code: 0, files: [], findings: { open: 0 } });
  const [complaints] = model.requests.at(-1).results;
  expect(complaints).toContain("has no --newer.");
  for (const path of Object.keys(others)) expect(complaints).toContain(`You may not add to ${path}.`);
});

test("an include that takes only one language has those pages added to, although there are English ones", async () => {
  const repo = await createRepo({ ...PROJECT, ...target({ include: ["docs/fr/**"] }), "docs/fr/flags.md": PAGE });
  await repo.run();
  repo.commit({ "src/cli.js": command("--new") });
  const write = () => submit({ additions: [below("- `--new` est une option.", "docs/fr/flags.md")] });

  expect((await repo.run({ model: await startModel(writer({ write })) })).files).toEqual(["docs/fr/flags.md"]);
});
