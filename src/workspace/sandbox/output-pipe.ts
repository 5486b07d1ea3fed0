import { spawnSync } from "node:child_process";
import { constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * A real pipe for a command's output. What Node calls a pipe is a socket, which Linux cannot open by name, so a script's
 * `>/dev/stderr` would fail. Undefined where none is needed or can be made. The caller closes `writer`.
 */
export function outputPipe(): { reader: Socket; writer: number } | undefined {
  if (process.platform !== "linux") return undefined;
  const folder = mkdtempSync(join(tmpdir(), "ai-tasks-pipe-"));
  try {
    const path = join(folder, "output");
    // Not the run's PATH, on which `npx` puts folders of the checkout.
    if (spawnSync("mkfifo", [path], { env: { PATH: "/usr/bin:/bin" }, stdio: "ignore" }).status !== 0) return undefined;
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(path, constants.O_WRONLY);
    return { reader: new Socket({ fd, readable: true, writable: false }), writer };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
