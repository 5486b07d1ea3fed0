import { linkSync, mkdirSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { hasCode, UserError } from "../../core/errors.js";
import { isRunning } from "../../core/is-running.js";

/**
 * Takes a lock file, or throws if a running process holds it. A killed run's lock is cleared at once, which libraries
 * that wait for a lock to age cannot do. The function that is returned releases it, and removes its folder if empty.
 */
export function lock(path: string, instance: string): () => void {
  const temporary = `${path}.${process.pid}`;
  while (!tryToTake(path, temporary)) {
    clearIfAbandoned(path, temporary, instance);
  }
  removeTemporariesOfKilledRuns(path);
  return () => release(path);
}

function tryToTake(path: string, temporary: string): boolean {
  mkdirSync(dirname(path), { recursive: true });
  try {
    createExclusively(path, identityOf(process.pid) ?? "", temporary);
    return true;
  } catch (error) {
    // The folder is missing if a run that ended has just removed it.
    if (hasCode(error, "EEXIST", "ENOENT")) return false;
    throw error;
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** A hard link appears with its content, so nobody reads an empty lock and takes it for abandoned. */
function createExclusively(path: string, content: string, temporary: string): void {
  try {
    writeFileSync(temporary, content);
    linkSync(temporary, path);
  } catch (error) {
    if (!hasCode(error, "EPERM", "ENOTSUP", "ENOSYS")) throw error;
    // exFAT and some shared folders have no hard links.
    writeFileSync(path, content, { flag: "wx" });
  }
}

function clearIfAbandoned(path: string, temporary: string, instance: string): void {
  try {
    const holder = readFileSync(path, "utf8");
    const pid = Number.parseInt(holder, 10);
    if (pid !== process.pid && holder === identityOf(pid)) {
      throw new UserError(
        `Another ai-tasks (process ${pid}) is working on ${instance} here. Wait for it, or delete ${path} if it is not.`,
      );
    }
    // Another run may have cleared the lock and taken it since we read it. Moving it aside lets us give theirs back.
    renameSync(path, temporary);
    if (readFileSync(temporary, "utf8") !== holder) renameSync(temporary, path);
    rmSync(temporary, { force: true });
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
  }
}

function removeTemporariesOfKilledRuns(path: string): void {
  const folder = dirname(path);
  const temporaries = readdirSync(folder).filter((name) => name.startsWith(`${basename(path)}.`));
  for (const name of temporaries) {
    const pid = Number(name.split(".").at(-1));
    if (!isRunning(pid)) rmSync(join(folder, name), { force: true });
  }
}

function release(path: string): void {
  rmSync(path, { force: true });
  try {
    rmdirSync(dirname(path));
  } catch (error) {
    if (!hasCode(error, "ENOTEMPTY", "EEXIST", "ENOENT")) throw error;
  }
}

/**
 * What a running process writes in its lock. The id alone is too little: ids are used again, in a container by every
 * run, and a killed process stays listed as a zombie until its parent waits for it.
 */
function identityOf(pid: number): string | undefined {
  if (!isRunning(pid)) return undefined;
  const { isZombie, startTime } = processStatus(pid);
  return isZombie ? undefined : `${pid} ${startTime} ${hostname()}`;
}

function processStatus(pid: number): { isZombie: boolean; startTime: string } {
  try {
    // The fields follow the program's name, which is in brackets and may hold anything.
    const afterName = readFileSync(`/proc/${pid}/stat`, "utf8").replace(/^.*\) /s, "");
    const { 0: state, 19: startTime = "-" } = afterName.split(" ");
    return { isZombie: state === "Z", startTime };
  } catch {
    // Only Linux has /proc. Elsewhere the id has to do.
    return { isZombie: false, startTime: "-" };
  }
}
