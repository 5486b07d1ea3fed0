import type { Files } from "../index.js";

// Pieces of the shell commands that run a project's own tools.

/** As much of a repository as it takes to tell which tools it uses. */
export type ProjectFiles = Pick<Files, "list" | "read" | "exists" | "kind">;

export type FoundChecks = { format: string[]; checks: string[] };

export const WITH_VENV = 'PATH="$PWD/.venv/bin:$PWD/venv/bin:$PATH"';
export const WITH_NODE_MODULES = 'PATH="$PWD/node_modules/.bin:$PATH"';

export function quoted(word: string): string {
  return /^[\w./=,:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * Runs a tool on those of the fix's files that have one of the extensions. `probe` comes first and fails if the tool is
 * not installed, which would otherwise go unnoticed until a fix has such a file. Notes name the whole by its comment.
 */
export function onOwnFiles(extensions: string, probe: string, command: string): string {
  const files = `printf '%s\\n' "$FILES" | sed -nE '/\\.(${extensions})$/s,^,./,p' | tr '\\n' '\\0'`;
  return `# ${command}\n${probe} >/dev/null; ${files} | xargs -0 -r env ${command}`;
}

/** The texts of the files that match, joined. */
export async function textsOf(repo: ProjectFiles, globs: string | string[]): Promise<string> {
  const paths = await repo.list(globs);
  const texts = await Promise.all(paths.map((path) => repo.read(path).catch(() => "")));
  return texts.join("\n");
}

export async function hasFile(repo: ProjectFiles, globs: string | string[]): Promise<boolean> {
  return (await repo.list(globs)).length > 0;
}

/** Where a project says which tools it runs. */
export function automationOf(repo: ProjectFiles): Promise<string> {
  return textsOf(repo, [
    "{Makefile,justfile,tox.ini,noxfile.py,.pre-commit-config.yaml,.gitlab-ci.yml}",
    "{.github,.gitea,.forgejo}/workflows/*.{yml,yaml}",
    // Ours install what the others run, and would keep a tool in use that the project has dropped.
    "!*/workflows/ai-tasks*",
  ]);
}
