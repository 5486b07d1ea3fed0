import { linkSync, mkdirSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { hasCode, UserError } from "../../core/errors.js";

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return hasCode(error, "EPERM");
  }
}

/**
 * A line that names a running process. Process ids are used again, in a container by every run, and a killed process
 * stays listed until its parent asks after it. Linux tells both apart from the process that took the lock.
 */
function nameOf(pid: number): string | undefined {
  if (!isRunning(pid)) return undefined;
  let [state, started] = ["", "-"];
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
    [state = "", started = "-"] = [fields[0], fields[19]];
  } catch {
    // Elsewhere the id has to do.
  }
  return state === "Z" ? undefined : `${pid} ${started} ${hostname()}`;
}

/** Takes a lock that a killed run does not keep. The function that it gives releases it, and removes an empty folder. */
export function lock(path: string, what: string): () => void {
  const draft = `${path}.${process.pid}`;
  while (!tryToTake(path, draft)) clearIfAbandoned(path, draft, what);
  for (const name of readdirSync(dirname(path)).filter((each) => each.startsWith(`${basename(path)}.`))) {
    if (!isRunning(Number(name.split(".").at(-1)))) rmSync(join(dirname(path), name), { force: true });
  }
  return () => {
    rmSync(path, { force: true });
    try {
      rmdirSync(dirname(path));
    } catch (error) {
      if (!hasCode(error, "ENOTEMPTY", "EEXIST", "ENOENT")) throw error;
    }
  };
}

function tryToTake(path: string, draft: string): boolean {
  mkdirSync(dirname(path), { recursive: true });
  try {
    // A link appears with its content, so nobody ever reads an empty lock.
    writeFileSync(draft, nameOf(process.pid) ?? "");
    linkSync(draft, path);
    return true;
  } catch (error) {
    // The folder is missing if a run that ended has just removed it.
    if (hasCode(error, "EEXIST", "ENOENT")) return false;
    if (!hasCode(error, "EPERM", "ENOTSUP", "ENOSYS")) throw error;
    return tryWithoutLink(path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** For file systems that have no hard links, such as exFAT and some shared folders. */
function tryWithoutLink(path: string): boolean {
  try {
    writeFileSync(path, nameOf(process.pid) ?? "", { flag: "wx" });
    return true;
  } catch (error) {
    if (hasCode(error, "EEXIST", "ENOENT")) return false;
    throw error;
  }
}

function clearIfAbandoned(path: string, draft: string, what: string): void {
  try {
    const holder = readFileSync(path, "utf8");
    const pid = Number.parseInt(holder, 10);
    if (pid !== process.pid && holder === nameOf(pid)) {
      throw new UserError(
        `Another ai-tasks (process ${pid}) is working on ${what} here. Wait for it, or delete ${path} if it is not.`,
      );
    }
    renameSync(path, draft);
    // Someone else cleared the dead run's lock first, and this one is theirs.
    if (readFileSync(draft, "utf8") !== holder) renameSync(draft, path);
    rmSync(draft, { force: true });
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
  }
}
