import type { Files, Repo } from "../index.js";
import type { ContextFile } from "./default-prompts.js";

/** For all the files together. They are sent with every request of a fix conversation. */
const MOST_CHARACTERS = 12_000;

/** The files that the globs match at the target's root, or else at the top of the repository. */
export async function readConventions(repo: Repo, globs: readonly string[]): Promise<ContextFile[]> {
  if (globs.length === 0) return [];
  const atRoot = await readDistinct(repo, globs);
  const files = atRoot.length > 0 ? atRoot : await readDistinct(repo.top, globs);
  const shown: ContextFile[] = [];
  let room = MOST_CHARACTERS;
  for (const { path, content } of files) {
    if (room <= 0) break;
    const start = content.slice(0, room).toWellFormed();
    shown.push({ path, content: content.length > room ? `${start}\n[The rest is left out.]` : content });
    room -= content.length;
  }
  return shown;
}

/** CLAUDE.md is often a copy of AGENTS.md. A file that is not text is no reason to fail a fix. */
async function readDistinct(files: Files, globs: readonly string[]): Promise<ContextFile[]> {
  const found: ContextFile[] = [];
  for (const path of await files.list(globs)) {
    const content = await files.read(path).catch(() => "");
    if (content.trim() !== "" && !found.some((file) => file.content === content)) found.push({ path, content });
  }
  return found;
}
