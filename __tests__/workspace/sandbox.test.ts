import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { privateIn } from "../../src/workspace/sandbox/visible-paths.js";
import { codeTask, folderWith, link, MODES, printed, startListener, told } from "../support/commands.js";
import { KEY } from "../support/model.js";
import { CLEAN_ENV, createRepo, Repo } from "../support/repo.js";
import { needs } from "../support/tools.js";

beforeEach(() => needs("bwrap"));

const onPath = (...folders: string[]) => [...folders, CLEAN_ENV.PATH].join(delimiter);
const shows = (path: string) => `cat '${path}' 2>/dev/null`;

test("a command sees nothing of the home, the runner, our store, git or other processes", async () => {
  const machine = folderWith({
    "home/.ssh/id_ed25519": "PRIVATE",
    "home/.npmrc": "PRIVATE",
    "home/.config/gh/hosts.yml": "PRIVATE",
    "runner/.runner": "{}",
    "runner/.credentials": "PRIVATE",
    "runner/_work/_temp/git-credentials-1.config": "PRIVATE",
    "runner/_work/other/other/README.md": "PRIVATE",
    "runner/_work/site/site/docs/a.md": "Fine.\n",
    "runner/_work/_tool/lint/1.0/rules": "in the tool cache",
    "tmp/left-by-another-program": "PRIVATE",
    "elsewhere/notes": "PRIVATE",
  });
  const at = (path: string) => join(machine.path, path);
  const repo = new Repo(at("runner/_work/site/site"));
  repo.git("init", "-q", "-b", "main");
  repo.git("config", "http.extraheader", "AUTHORIZATION: basic PRIVATE");
  repo.commit();
  const env = {
    HOME: at("home"),
    TMPDIR: at("tmp"),
    RUNNER_TEMP: at("runner/_work/_temp"),
    RUNNER_WORKSPACE: at("runner/_work/site"),
    RUNNER_TOOL_CACHE: at("runner/_work/_tool"),
    AI_TASKS_API_KEY: KEY,
    DEPLOY_SETTINGS: "PRIVATE",
  };
  const scripts = {
    files: `grep -rl PRIVATE '${machine.path}' --exclude-dir=ai-tasks`,
    store: `ls -A '${at("tmp")}' 2>/dev/null`,
    variables:
      "cat /proc/$$/environ /proc/$PPID/environ 2>/dev/null | tr '\\0' '\\n' | grep -E '^(DEPLOY|AI_TASKS_API)' | cut -d= -f1 | sort -u",
    git: "git rev-parse --git-dir 2>&1 | head -1 | cut -c1-27",
    processes: `ls -d /proc/${process.pid} 2>/dev/null`,
    place: "pwd",
    streams: "echo by >/dev/stdout; echo name >/dev/stderr",
    cache: shows(at("runner/_work/_tool/lint/1.0/rules")),
  };

  expect(await printed(repo, { ...scripts, power: "grep CapEff /proc/self/status" }, { env })).toEqual({
    files: "",
    store: "",
    variables: "",
    git: "fatal: not a git repository",
    processes: "",
    place: repo.path,
    streams: "by\nname",
    cache: "in the tool cache",
    power: "CapEff:\t0000000000000000",
  });
  // Even where the task lets commands read all around them.
  const { files, store } = scripts;
  const wide = await printed(repo, { files, store }, { env, sandbox: { read: [machine.path] } });
  expect(wide).toEqual({ files: at("elsewhere/notes"), store: "" });
  // The same scripts do find these things where nothing hides them.
  const open = await printed(repo, { files, store, git: scripts.git }, { env, args: ["--sandbox", "none"] });
  expect(open.files.split("\n").length).toBeGreaterThanOrEqual(9);
  expect(open).toMatchObject({ store: expect.stringContaining("ai-tasks-run"), git: "fatal: not a git repository" });
});

test("of the system's settings, what not everyone may read is hidden, since a command run as root would own it", () => {
  const settings = folderWith({ open: "", "service/key": "", "service/settings": "", "closed/any": "" });
  for (const name of ["service/key", "closed"]) chmodSync(join(settings.path, name), 0o750);
  expect(privateIn(settings.path).sort()).toEqual(["closed", "service/key"].map((name) => join(settings.path, name)));
});

test("a command may write to a home and a /tmp of its own, and none of it reaches the machine", async () => {
  const home = folderWith({ ".nvm/alias/default": "20", "data/table": "rows" });
  const repo = await createRepo({ "docs/a.md": "Fine.\n" });
  const seen = await printed(
    repo,
    {
      own: 'mkdir -p ~/.cache/tool && echo cached > ~/.cache/tool/x && cat ~/.cache/tool/x && echo temporary > "$(mktemp)" && cat /tmp/tmp.*',
      later: "ls ~/.cache/tool /tmp/tmp.* 2>/dev/null",
      shown: "for file in ~/.nvm/alias/default ~/data/table; do (echo changed > $file) 2>/dev/null || cat $file; done",
      checkout: "echo changed > docs/a.md",
    },
    { env: { HOME: home.path }, sandbox: { read: "~/data" } },
  );
  expect(seen).toEqual({ own: "cached\ntemporary", later: "", shown: "20rows", checkout: "" });
  expect(readdirSync(home.path).sort()).toEqual([".nvm", "data"]);
  expect(repo.read("docs/a.md")).toBe("Fine.\n");
});

test("toolchains show wherever they are installed, without their logins or their neighbours", async () => {
  const reads = (path: string) => `#!/bin/sh\ncat "$(dirname "$(readlink -f "$0")")/${path}"\n`;
  const home = folderWith({
    ".cargo/bin/crate-tool": reads("../registry/index"),
    ".cargo/registry/index": "crates",
    ".cargo/credentials.toml": "PRIVATE",
    ".m2/repository/a.jar": "jar",
    ".m2/settings.xml": "PRIVATE",
    ".nvm/versions/node/v20/etc/npmrc": "PRIVATE",
    ".nvm/.git/config": "PRIVATE",
    "sdk/lang-1.2/bin/lang": reads("../lib/standard"),
    "sdk/lang-1.2/lib/standard": "library",
    "sdk/lang-1.2/.condarc": "PRIVATE",
    "sdk/licence": "PRIVATE",
    "apps/poet/bin/poet": reads("../lib/poems"),
    "apps/poet/lib/poems": "poems",
    ".local/lib/python3/x.py": "",
    ".local/share/keyrings/login": "PRIVATE",
    "setup-pm/node_modules/pm/cli": reads("../dependency/index"),
    "setup-pm/node_modules/dependency/index": "packages",
    "project/bin/deploy": "#!/bin/sh\necho deployed\n",
    "project/lib/keys": "PRIVATE",
    "project/.git/HEAD": "",
    notes: "PRIVATE",
    "private/bin/tool": "#!/bin/sh\n# PRIVATE\n",
  });
  const at = (path: string) => join(home.path, path);
  link(home, {
    "sdk/current": "lang-1.2",
    ".local/bin/poet": at("apps/poet/bin/poet"),
    ".local/bin/notes": "../../notes",
    "setup-pm/node_modules/.bin/pm": "../pm/cli",
  });
  const folders = [".cargo/bin", "sdk/current/bin", ".local/bin", "setup-pm/node_modules/.bin", "project/bin", ""];
  const repo = await createRepo({ "docs/a.md": "Fine.\n" });
  link(repo, { "bin/key": at("notes"), "bin/tool": at("private/bin/tool"), src: at("private") });
  repo.commit();

  const seen = await printed(
    repo,
    {
      programs: "for each in crate-tool lang poet pm deploy; do echo $($each); done; cat ~/.m2/repository/a.jar",
      leaked: "grep -Rls PRIVATE ~ bin src",
    },
    {
      env: {
        HOME: home.path,
        PATH: onPath(...folders.map(at), join(repo.path, "bin")),
        PYTHONPATH: join(repo.path, "src"),
      },
    },
  );
  expect(seen).toEqual({ programs: "crates\nlibrary\npoems\npackages\ndeployed\njar", leaked: "" });
});

test("a task's sandbox setting adds the network, paths and variables, and without it there are none", async () => {
  const outside = folderWith({ "home/.cargo/credentials.toml": "login", "fixtures/a": "absolute" });
  const [port, socket] = [await startListener(), await startListener(join(outside.path, "home/agent.sock"))];
  const repo = await createRepo({ "docs/a.md": "Fine.\n" });
  const scripts = {
    port: port.knock,
    socket: socket.knock,
    home: "cat ~/.cargo/credentials.toml 2>/dev/null",
    absolute: shows(join(outside.path, "fixtures/a")),
    variables: 'echo "$REGION/$MODE/$HTTPS_PROXY/$HTTP_PROXY"',
  };
  const env = {
    HOME: join(outside.path, "home"),
    REGION: "north",
    HTTPS_PROXY: "http://proxy.invalid",
    HTTP_PROXY: "http://me:pw@proxy.invalid",
  };

  expect(await printed(repo, scripts, { env })).toEqual({
    port: "ECONNREFUSED",
    socket: "ENOENT",
    home: "",
    absolute: "",
    variables: "///",
  });
  expect(port.seen.connections).toBe(0);

  const read = ["~/.cargo/credentials.toml", join(outside.path, "fixtures"), "/no/such/folder"];
  const sandbox = { network: true, read, env: { REGION: null, MODE: "a b\nc" } };
  expect(await printed(repo, { ...scripts, names: shows("/etc/resolv.conf") }, { env, sandbox })).toEqual({
    port: "reached",
    socket: "ENOENT",
    home: "login",
    absolute: "absolute",
    variables: "north/a b\nc/http://proxy.invalid/",
    names: existsSync("/etc/resolv.conf") ? readFileSync("/etc/resolv.conf", "utf8").trim() : "",
  });
  expect(socket.seen.connections).toBe(0);
});

function running(marker: string) {
  const commandOf = (id: string) => {
    try {
      return readFileSync(`/proc/${id}/cmdline`, "utf8");
    } catch {
      return "";
    }
  };
  return readdirSync("/proc").filter((id) => commandOf(id) === `sleep\0${marker}\0`);
}

test.each(MODES)("a timeout ends the whole process tree, and so does a command's own end, %s", async (_mode, args) => {
  const marker = `100.${process.pid}${args.length}`;
  const tree = `trap '' TERM; (sleep ${marker} &); setsid sleep ${marker} & sh -c 'sleep ${marker} & wait' & echo started; wait`;
  const repo = await createRepo({
    "docs/a.md": "Fine.\n",
    ...codeTask(`async prepare({ exec }) {
      tell(await exec("sh", ["-c", "sleep ${marker} & echo left"]));
      await exec("sh", ["-c", ${JSON.stringify(tree)}], { timeout: 1000 }).catch(({ message }) => tell(message));
      await exec("no-such-program").catch(({ message }) => tell(message));
    }`),
  });
  expect(told(await repo.run({ args }))).toEqual([
    { output: "left\n", status: 0, timedOut: false },
    expect.stringContaining("timed out after 1 s"),
    expect.stringContaining("no-such-program was not found"),
  ]);
  await expect.poll(() => running(marker), { timeout: 20_000 }).toEqual([]);
});

test("a command does not outlive a run that is killed", async () => {
  const marker = `100.${process.pid}9`;
  const repo = await createRepo({
    "docs/a.md": "Fine.\n",
    ...codeTask(`prepare: ({ exec }) => exec("sh", ["-c", "setsid sleep ${marker} & wait"])`),
  });
  const { child, done } = repo.start(["run"], { env: { TMPDIR: folderWith({}).path } });
  await expect.poll(() => running(marker), { timeout: 60_000 }).toHaveLength(1);
  child.kill("SIGKILL");
  await done;
  await expect.poll(() => running(marker), { timeout: 20_000 }).toEqual([]);
});
