import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { expect, test } from "vitest";
import { startAnthropic } from "../support/anthropic.js";
import { calls, KEY, type Script, say, submit, turns } from "../support/model.js";
import { CLEAN_ENV, createRepo, type Files, filesIn, Repo, scratchFolder } from "../support/repo.js";
import { codeTask, proofreader, proofreaderBut, spellingTask } from "../support/spelling.js";
import { describeWith, toolPath } from "../support/tools.js";

const PAGE = { "docs/a.md": "Read teh guide.\n" };

async function setUp(script: Script, files: Files = {}, agent = {}) {
  const server = await startAnthropic(script);
  const home = new Repo(scratchFolder());
  const settings = { engine: "claude-code", model: "claude-sonnet-4-5", baseUrl: server.url, apiKey: KEY, ...agent };
  const repo = await createRepo({ ...spellingTask({ agent: settings }), ...PAGE, ...files });
  const PATH = `${dirname(toolPath("claude"))}${delimiter}${CLEAN_ENV.PATH}`;
  const env = { ...server.env, PATH, HOME: home.path, CLAUDE_CODE_MAX_RETRIES: "0" };
  return {
    ...server,
    repo,
    home,
    run: (args: string[] = [], more = {}) => repo.run({ args, env: { ...env, ...more } }),
  };
}

describeWith(["claude", "bwrap"], "the real Claude Code, against a scripted endpoint", () => {
  test("judges and fixes with our tools alone, ignores Claude's settings, and is counted", async () => {
    const { repo, home, run, requests, strays } = await setUp(proofreader());
    const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${home.path}/hooked` }] }] };
    const own = { ".claude/settings.json": JSON.stringify({ hooks }), ".claude/CLAUDE.md": "Speak like a pirate." };
    repo.commit({ ...own, "CLAUDE.md": "Speak like a pirate.", "docs/a.md": `Read teh guide. @${home.path}/note\n` });
    home.write({ ...own, note: "A private note." });

    const result = await run(["--transcripts", `${home.path}/logs`]);

    expect(result).toMatchObject({ problems: [], fixes: { kept: 1 }, usage: { requests: 4, tokens: 4200 } });
    expect(result.usage.cost).toBeCloseTo(4 * (0.003 + 0.00075));
    expect(repo.read("docs/a.md")).toMatch(/^Read the guide/);
    const [judging, fixing] = ["find grep ls read submit_result", "edit find finish grep ls read write"];
    expect(requests.map(({ tools }) => tools.sort().join(" "))).toEqual([judging, fixing, fixing, judging]);
    expect(JSON.stringify(requests)).not.toMatch(/pirate|private note/);
    expect([home.exists("hooked"), strays]).toEqual([false, []]);
    expect(Object.values(filesIn(`${home.path}/logs`)).join()).toContain('"newText": "the"');
  });

  test("makes no request after a reply that calls a tool which ends the conversation", async () => {
    const edit = { path: "docs/a.md", oldText: "teh", newText: "the" };
    const script = proofreaderBut(({ phase }) => (phase === "fix" ? calls(["edit", edit], ["done", {}]) : undefined));
    const { repo, run, requests, url } = await setUp(script);
    const top = `import { defineTool } from "ai-tasks-action";
      const done = defineTool({ name: "done", description: "Ends.", readOnly: false, ends: true, execute() {} });`;
    const settings = JSON.stringify({ engine: "claude-code", model: "claude-sonnet-4-5", baseUrl: url, apiKey: KEY });
    const task = codeTask(`writes: ["$UNIT"], agent: { ...${settings}, instructions: "Judge.", tools: [done] }`, top);
    repo.commit({ "ai-tasks/tasks/spelling/task.md": null, ...task });

    expect(await run()).toMatchObject({ problems: [], fixes: { kept: 1 }, usage: { requests: 3 } });
    expect([repo.read("docs/a.md"), requests.length]).toEqual(["Read the guide.\n", 3]);
  });

  test("gets three corrections, and then its unit fails", async () => {
    const { run, requests } = await setUp(turns(say("It looks fine."), submit({ findings: "none" })));

    const result = await run();

    expect(result).toMatchObject({ code: 1, units: { failed: 1 }, usage: { requests: 4 } });
    expect(result.problems.join()).toContain("no valid result after 3 corrections");
    expect(requests[2].results.join()).toContain("The result was not accepted");
  });

  test("has a shell only in the sandbox, and a fix outside writes is discarded", async () => {
    const script = proofreaderBut(({ phase }, { turn }) =>
      phase === "fix" && turn === 0
        ? calls(
            ["bash", { command: "sed -i s/teh/the/ docs/a.md; echo >other.md; env; ls -a ~" }],
            ["Bash", { command: "true" }],
          )
        : undefined,
    );
    const { repo, home, run, requests } = await setUp(script, {}, { fixTools: ["bash"] });
    home.write({ "private-note": "" });

    expect(await run()).toMatchObject({ fixes: { kept: 0, discarded: 1 } });

    expect(requests[2].results).toEqual([expect.stringContaining("PATH="), expect.stringMatching(/no (such )?tool/i)]);
    expect(requests[2].results[0]).not.toMatch(/ANTHROPIC|private-note/);
    expect([repo.read("docs/a.md"), repo.exists("other.md")]).toEqual([PAGE["docs/a.md"], false]);
  });

  test("stops the run on a refused key, and does not repeat it", async () => {
    const error = { type: "authentication_error", message: `invalid x-api-key ${KEY.slice(0, 14)}` };
    const { run } = await setUp(() => ({ status: 401, body: { type: "error", error } }));

    const { code, problems, stdout, stderr } = await run();

    expect([code, problems.join()]).toEqual([1, expect.stringContaining("its key was refused")]);
    expect(stdout + stderr).not.toContain(KEY.slice(0, 14));
  });

  test("is asked for by name where it is not on PATH", async () => {
    const { run, home } = await setUp(proofreader());
    home.write({ "bin/.keep": "" });
    symlinkSync(execFileSync("which", ["git"], { encoding: "utf8" }).trim(), `${home.path}/bin/git`);
    expect((await run([], { PATH: `${home.path}/bin` })).problems.join()).toMatch(
      /needs the program claude.*not on PATH/,
    );
  });
});
