import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { afterAll, beforeAll } from "vitest";
import { startFakeGitHub } from "./fake-github.js";
import { Repo, scratchFolder } from "./repo.js";

/** Every file below a folder, with its mode and a hash of its bytes. Links are not followed. */
export function filesBelow(folder: string, skip = /^$/, prefix = ""): Record<string, string> {
  const found = {};
  // Names are taken byte by byte, since not all are UTF-8.
  const onDisk = (path: string) => Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(path, "latin1")]);
  for (const name of readdirSync(onDisk(prefix), "latin1")) {
    const [path, full] = [prefix + name, onDisk(prefix + name)];
    if (skip.test(path)) continue;
    const stats = lstatSync(full);
    if (stats.isDirectory()) Object.assign(found, filesBelow(folder, skip, `${path}/`));
    else if (stats.isSymbolicLink()) found[path] = `-> ${readlinkSync(full)}`;
    else found[path] = `${stats.mode.toString(8)} ${createHash("sha1").update(readFileSync(full)).digest("hex")}`;
  }
  return found;
}

/** A fake GitHub for one test file. `host` gives a checkout an origin there, and pushes its HEAD as main. */
export function useForge() {
  let forge: Awaited<ReturnType<typeof startFakeGitHub>>;
  beforeAll(async () => {
    forge = await startFakeGitHub();
  });
  afterAll(() => forge.stop());
  return {
    create: (files: Record<string, string>) => forge.createRepository(files),
    async host(repo: Repo) {
      const hosted = await forge.createRepository({});
      repo.git("remote", "add", "origin", hosted.remoteUrl);
      repo.git("push", "-q", "--force", "origin", "HEAD:refs/heads/main");
      Object.assign(repo.env, hosted.env);
      return { hosted, origin: new Repo(hosted.folder) };
    },
  };
}

/** A promise with its resolver, for holding a scripted model or waiting for it. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** A clone of one commit, as a runner makes it. `fetches` counts the connections to its origin since then. */
export function shallowClone(origin: Repo) {
  origin.git("config", "uploadpack.allowFilter", "true");
  const clone = new Repo(scratchFolder());
  clone.git("clone", "-q", "--depth=1", `file://${origin.path}`, ".");
  const log = new Repo(scratchFolder());
  log.write({ fetches: "" });
  clone.git("config", "remote.origin.uploadpack", `printf x >> ${log.path}/fetches; git upload-pack`);
  return { clone, fetches: () => log.read("fetches").length };
}
