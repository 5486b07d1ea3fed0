import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { CLEAN_ENV, Repo, scratchFolder } from "../repo.js";
import type { Scene } from "../scene.js";

/** Whether git's three-way merge of these texts has a conflict. */
export function conflicts(texts: { ancestor: string; branch: string; base: string }) {
  if (texts.ancestor === texts.base || texts.ancestor === texts.branch) return false;
  const folder = new Repo(scratchFolder());
  folder.write(texts);
  const args = ["merge-file", "-p", "branch", "ancestor", "base"];
  return spawnSync("git", args, { cwd: folder.path, env: CLEAN_ENV }).status !== 0;
}

export function historyHasAny(scene: Scene, tip: string, commits: string[]) {
  if (commits.length === 0) return false;
  const history = scene.git("rev-list", tip);
  return commits.some((commit) => history.includes(commit));
}

/** A file's hash in `baseline.json`: the start of its blob id. */
export function fileHash(text: string) {
  return createHash("sha1")
    .update(`blob ${Buffer.byteLength(text)}\0${text}`)
    .digest("hex")
    .slice(0, 12);
}
