import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { toolPath } from "./tools.js";

export const ADMIN = "site-admin";
export const PASSWORD = "test-password";

export type GiteaServer = { url: string; stop(): Promise<void> };

/** Runs Gitea on a free port of this machine, with one administrator and its data in a temporary folder. */
export async function launchGitea(pageSize: number): Promise<GiteaServer> {
  // Gitea refuses to run as root, and `nobody` may not be able to reach the checkout or root's temporary folder.
  const isRoot = process.getuid?.() === 0;
  const folder = mkdtempSync(join(isRoot ? "/tmp" : tmpdir(), "gitea-"));
  const program = isRoot ? join(folder, "gitea") : toolPath("gitea");
  const account = isRoot ? { uid: idOfNobody("-u"), gid: idOfNobody("-g") } : undefined;
  const user = isRoot ? "nobody" : userInfo().username;
  const port = await freePort();
  const config = join(folder, "app.ini");
  writeFileSync(config, settings({ folder, port, user, pageSize }));
  if (account) {
    copyFileSync(toolPath("gitea"), program);
    for (const path of [folder, program, config]) chownSync(path, account.uid, account.gid);
  }

  const options = { ...account, cwd: folder, env: { PATH: process.env.PATH, HOME: folder, USER: user } };
  const admin = ["--admin", "--username", ADMIN, "--password", PASSWORD, "--email", `${ADMIN}@example.invalid`];
  execFileSync(program, ["-c", config, "migrate"], options);
  execFileSync(program, ["-c", config, "admin", "user", "create", ...admin, "--must-change-password=false"], options);

  const child = spawn(program, ["-c", config, "web"], {
    ...options,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (log += chunk));
  const closed = once(child, "close");
  // The whole group, as a git that Gitea started may still be writing to the folder.
  const kill = () => child.pid && child.exitCode === null && process.kill(-child.pid, "SIGKILL");
  process.once("exit", kill);

  async function stop() {
    process.off("exit", kill);
    kill();
    await closed;
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  const url = `http://127.0.0.1:${port}`;
  try {
    const isUp = async () => child.exitCode !== null || (await fetch(`${url}/api/healthz`).catch(() => undefined))?.ok;
    await vi.waitUntil(isUp, { timeout: 60_000, interval: 50 });
    if (child.exitCode !== null) throw new Error(`Gitea exited with ${child.exitCode}.`);
  } catch (error) {
    await stop();
    throw new Error(`Gitea did not start:\n${log}`, { cause: error });
  }
  return { url, stop };
}

function idOfNobody(flag: string): number {
  return Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

function settings({ folder, port, user, pageSize }: { folder: string; port: number; user: string; pageSize: number }) {
  return `RUN_USER = ${user}
WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
; The cheapest hash: the password is checked on every request that a person makes.
PASSWORD_HASH_ALGO = bcrypt$4
[api]
MAX_RESPONSE_ITEMS = ${pageSize}
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`;
}
