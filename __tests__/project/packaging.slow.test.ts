import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { KEY, startModel } from "../support/model.js";
import { CLEAN_ENV, createRepo, Repo, scratchFolder } from "../support/repo.js";
import { proofreader, spellingTask } from "../support/spelling.js";

async function exec(cwd: string, [program, ...args]: string[], env = {}) {
  const running = promisify(execFile)(program, args, { cwd, env: { ...CLEAN_ENV, ...env } });
  const { stdout } = await running.catch((error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)));
  return stdout;
}

const TASK = `// @ts-expect-error Node's types are not installed.
import { EOL } from "node:os";
import { defineCases, defineTask, findingSchema, z } from "ai-tasks-action";

export const cases = defineCases({ assertions: [{ name: "changed", score: (run) => run.changed.length > 0 }] });

export default defineTask({
  id: "typed",
  title: "Typed" + EOL.trim(),
  ruleIds: ["A"],
  include: "nothing/**",
  async judge({ agent, payload }) {
    const { output } = await agent.run({ prompt: payload.content, outputSchema: z.object({ count: z.number() }) });
    // @ts-expect-error Were zod's types missing, count would be any.
    output.count.toUpperCase();
    return (await agent.run({ prompt: "Again.", outputSchema: findingSchema({ ruleIds: ["A"] }) })).output.findings;
  },
});
`;

// That dist/ is what today's source gives is checked by .ci/run.
describe("the package, with the committed dist/", () => {
  let clone: Repo;
  let tarball: string;
  const folder = mkdtempSync(join(tmpdir(), "ai-tasks-package-"));

  beforeAll(async () => {
    clone = new Repo(join(folder, "clone"));
    const listed = new Repo(".").git("ls-files", "-z", "--cached", "--others", "--exclude-standard");
    for (const path of listed.split("\0").filter((each) => existsSync(each))) cpSync(path, join(clone.path, path));
    clone.git("init", "-q", "-b", "main");
    clone.commit();
    tarball = join(folder, (await exec(clone.path, ["npm", "pack", "--silent", "--pack-destination", folder])).trim());
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test("npm start works from a bare clone", async () => {
    expect(await exec(clone.path, ["npm", "start"])).toMatch(/✓ broken-links[\s\S]*✓ settings-table[\s\S]*diff --git/);
  });

  test.each(["npm pack", "a git URL"])("installed from %s, it runs and types a task", async (source) => {
    const repo = await createRepo({
      ...spellingTask(),
      "ai-tasks/tasks/typed/index.ts": TASK,
      "docs/a.md": "Read teh guide.\n",
      "package.json": '{ "type": "module" }',
      ".gitignore": "node_modules\n",
    });
    const from = source === "npm pack" ? tarball : `git+file://${clone.path}`;
    await exec(repo.path, ["npm", "install", "--offline", "--no-audit", "--cache", scratchFolder(), from]);

    const model = await startModel(proofreader());
    const env = { AI_TASKS_BASE_URL: model.url, AI_TASKS_MODEL: "gpt-4o", AI_TASKS_API_KEY: KEY };
    const command = join(repo.path, "node_modules/.bin/ai-tasks");
    const { tasks } = JSON.parse(await exec(repo.path, [command, "--json"], env));
    expect(repo.read("docs/a.md")).toBe("Read the guide.\n");
    expect(tasks[0].usage.cost).toBeGreaterThan(0);
    // The time is up at once, so this only lists the shipped cases.
    const listing = exec(repo.path, [command, "test", "--task", "proofread", "--max-minutes", "0.00001"]);
    await expect(listing).rejects.toThrow(/- [\w-]+ cancelled/);

    const tsc = [process.execPath, resolve("node_modules/typescript/bin/tsc"), "--noEmit", "--strict"];
    expect(await exec(repo.path, [...tsc, "--module", "nodenext", "ai-tasks/tasks/typed/index.ts"])).toBe("");
    const imported = 'import { z } from "ai-tasks-action"; console.log(z.number().safeParse("").error.message)';
    expect(await exec(repo.path, [process.execPath, "--input-type=module", "-e", imported])).toContain(
      "expected number",
    );
  });
});

test("a release moves v1, unless it is an older one or its tag is not the package's version", async () => {
  const [origin, repo] = [new Repo(scratchFolder()), await createRepo()];
  origin.git("init", "-q", "--bare");
  repo.git("remote", "add", "origin", origin.path);
  const release = async (version: string, tag = `v${version}`) => {
    repo.commit({ "package.json": JSON.stringify({ version }) });
    repo.git("push", "-q", "origin", `HEAD:refs/tags/${tag}`);
    await exec(repo.path, ["bash", resolve("scripts/move-major-tag.sh"), tag]);
    return JSON.parse(origin.git("show", "v1:package.json")).version;
  };
  expect([await release("1.9.0"), await release("1.10.0"), await release("1.9.1")]).toEqual([
    "1.9.0",
    "1.10.0",
    "1.10.0",
  ]);
  await expect(release("1.10.0", "v1.11.0")).rejects.toThrow("package.json says 1.10.0");
});
