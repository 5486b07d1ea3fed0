import { linkSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { hasCode, UserError } from "../core/errors.js";

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return hasCode(error, "EPERM");
  }
}

/** Takes a lock that a killed run does not keep, and gives the function that releases it. */
export function lock(path: string, what: string): () => void {
  const [draft, self] = [`${path}.${process.pid}`, `${process.pid} ${hostname()}`];
  for (;;) {
    try {
      // A link appears with its content, so nobody ever reads an empty lock.
      writeFileSync(draft, self);
      linkSync(draft, path);
      return () => rmSync(path, { force: true });
    } catch (error) {
      if (!hasCode(error, "EEXIST")) throw error;
    } finally {
      rmSync(draft, { force: true });
    }
    try {
      const holder = readFileSync(path, "utf8");
      const pid = Number.parseInt(holder, 10);
      // In a container every run may get the same process id.
      if (pid !== process.pid && holder.endsWith(` ${hostname()}`) && isRunning(pid)) {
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
}
