import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { folderWith, link, writePrograms } from "../support/commands.js";
import { KEY, startModel } from "../support/model.js";
import { CLEAN_ENV, createRepo } from "../support/repo.js";
import { about, proofreader, spellingTask } from "../support/spelling.js";
import { needs } from "../support/tools.js";

beforeEach(() => needs("bwrap"));

const where = (program: string) =>
  execFileSync("sh", ["-c", `command -v ${program}`], { env: CLEAN_ENV, encoding: "utf8" }).trim();

/**
 * A machine whose only programs are git and a stand-in for sudo, which runs nothing. It plays Ubuntu 24.04: package
 * lists too old to install from, and a bubblewrap that works only once a setting is changed.
 */
function ubuntu({ installed = false, offline = false } = {}) {
  const machine = folderWith({ asked: "" });
  const at = (path: string) => join(machine.path, path);
  writePrograms(machine, {
    "package/bwrap": `#!/bin/sh
[ "$1" = --version ] || [ -e ${at("allowed")} ] || { echo "bwrap: setting up uid map: Permission denied" >&2; exit 1; }
exec ${where("bwrap")} "$@"
`,
    "bin/sudo": `#!/bin/sh
echo "$*$AI_TASKS_API_KEY" >> ${at("asked")}
echo "::error::from a package"
case "$*" in
  *"apt-get "*update) ${offline ? "exit 100" : `: > ${at("updated")}`} ;;
  *"apt-get "*bubblewrap)
    [ -e ${at("updated")} ] || { echo "E: Unable to fetch some archives" >&2; exit 100; }
    ${where("ln")} -s ../package/bwrap ${at("bin/bwrap")} ;;
  *"sysctl -w kernel.apparmor_restrict_unprivileged_userns=0") : > ${at("allowed")} ;;
  *) exit 1 ;;
esac
`,
  });
  link(machine, { "bin/git": where("git"), ...(installed && { "bin/bwrap": "../package/bwrap" }) });
  const asked = () => machine.read("asked").split("\n").filter(Boolean);
  return { PATH: at("bin"), asked, steps: () => asked().map((line) => /install|update|sysctl/.exec(line)?.[0]) };
}

async function runAction(env: Record<string, string>, settings: object = { verify: "true" }, inputs = {}) {
  const repo = await createRepo({ ...spellingTask({ ...settings }), "docs/a.md": "teh\n", "docs/b.md": "wierd\n" });
  const model = await startModel(proofreader());
  const ended = await repo.action({ publish: "false", ...inputs }, { model, env });
  const paidFixes = model.requests.filter((request) => about(request).phase === "fix").length;
  return { ...ended, ...ended.result.tasks[0], paidFixes };
}

test("on a GitHub-hosted runner the Action installs and enables the sandbox, once, and hands sudo no secret", async () => {
  const { PATH, steps, asked } = ubuntu();
  const run = await runAction({ PATH, RUNNER_ENVIRONMENT: "github-hosted" });
  expect(run).toMatchObject({ code: 0, problems: [], fixes: { kept: 2 } });
  expect(steps()).toEqual(["install", "update", "install", "sysctl"]);
  expect(asked().join()).not.toContain(KEY);
  expect(run.stdout).not.toContain("::error");
});

test("a task that runs no command sets nothing up", async () => {
  const { PATH, steps } = ubuntu();
  expect(await runAction({ PATH, RUNNER_ENVIRONMENT: "github-hosted" }, {})).toMatchObject({ fixes: { kept: 2 } });
  expect(steps()).toEqual([]);
});

test("an installation that fails is reported with its cause, and no fix is paid for", async () => {
  const run = await runAction({ PATH: ubuntu({ offline: true }).PATH, RUNNER_ENVIRONMENT: "github-hosted" });
  expect(run).toMatchObject({ paidFixes: 0, findings: { open: 2 } });
  expect(run.problems.join()).toMatch(/could not be installed: E: Unable to fetch.*sandbox: none/);
});

test.each([
  ["a self-hosted runner", { RUNNER_ENVIRONMENT: "self-hosted" }, { verify: "true" }, false, /bwrap is not on PATH/],
  [
    "act",
    { RUNNER_ENVIRONMENT: "github-hosted", ACT: "true" },
    { agent: { fixTools: ["bash"] } },
    true,
    /uid map.*sysctl/,
  ],
])(
  "%s is never changed: commands are refused before a fix is paid for, naming both ways out",
  async (_name, env, settings, installed, cause) => {
    const { PATH, steps } = ubuntu({ installed });
    const run = await runAction({ PATH, ...env }, settings);
    expect(steps()).toEqual([]);
    expect(run).toMatchObject({ paidFixes: 0, fixes: { kept: 0 }, findings: { open: 2 } });
    expect(run.problems.join()).toMatch(cause);
    expect(run.problems.join()).toMatch(/Install bubblewrap.*--sandbox none.*sandbox: none/);
  },
);

test("with sandbox: none, commands run where there is no sandbox", async () => {
  const { PATH, steps } = ubuntu();
  const run = await runAction({ PATH, RUNNER_ENVIRONMENT: "github-hosted" }, undefined, { sandbox: "none" });
  expect(run).toMatchObject({ problems: [], fixes: { kept: 2 } });
  expect(steps()).toEqual([]);
});
