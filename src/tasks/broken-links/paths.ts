import { posix } from "node:path";
import type { Files } from "../../index.js";

// Paths here start at the top of the repository, and the top itself is "".

export const MARKDOWN_EXTENSIONS = ["md", "mdx", "markdown", "mdown", "mdwn", "mkd", "mkdn", "mkdown"];
const MARKDOWN = new RegExp(`\\.(?:${MARKDOWN_EXTENSIONS.join("|")})$`, "i");
/** An empty name, "." or "..". */
const MAY_NOT_BE_PLAIN = /(?:^|\/)\.{0,2}(?:\/|$)/;

export function isMarkdown(path: string): boolean {
  return MARKDOWN.test(path);
}

/** Whether a path has the form of a built page's address: `guide`, `guide/`, `guide.html` or `v1.2`. */
export function isRoute(path: string): boolean {
  return path.endsWith("/") || /^(?:|\.html?|\.\d\w*|\.x)$/i.test(posix.extname(path));
}

/** An address with no `.html` or final slash. */
export function withoutEnding(address: string): string {
  return address.replace(/\/$|\.html$/, "");
}

/** Unlike Node's, it gives "" for the top and no final slash. The result starts with ".." if it climbs out of the repository. */
export function join(...parts: string[]): string {
  const plain = parts.filter(Boolean).join("/");
  if (!MAY_NOT_BE_PLAIN.test(plain)) return plain;
  const joined = posix.join(".", ...parts).replace(/\/$/, "");
  return joined === "." ? "" : joined;
}

export function climbsOut(path: string): boolean {
  return path === ".." || path.startsWith("../");
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The folders that a path lies in, innermost first, down to the top. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let inner = path; inner !== ""; ) {
    inner = folderOf(inner);
    folders.push(inner);
  }
  return folders;
}

/** These files and every folder that they lie in, but for the top. */
export function withFolders(files: readonly string[]): Set<string> {
  const all = new Set<string>();
  for (const file of files) {
    for (let path = file; path !== "" && !all.has(path); path = folderOf(path)) all.add(path);
  }
  return all;
}

export function isInside(folder: string, path: string): boolean {
  return folder === "" || (path.startsWith(folder) && path[folder.length] === "/");
}

/** The rest of a path that lies inside a folder. */
export function below(folder: string, path: string): string {
  return folder === "" ? path : path.slice(folder.length + 1);
}

export function withoutExtension(path: string): string {
  return path.slice(0, path.length - posix.extname(path).length);
}

/** Pages that people open on GitHub itself, whatever else is made of them. */
export function isReadOnGitHub(path: string): boolean {
  return /^\.github\/|(?:^|\/)(?:readme|contributing|changelog|code.of.conduct|security)(?:[._-][\w-]+)?\.\w+$/i.test(
    path,
  );
}

/** Links and configs may name anything. With this wrapper, a path outside the repository is missing, and no error. */
export function acceptingAnyPath(files: Files): Files {
  const isPossible = (path: string): boolean => !path.startsWith("/") && !path.includes("\0") && !climbsOut(path);
  return {
    ...files,
    kind: async (path) => (isPossible(path) ? files.kind(path) : undefined),
    exists: async (path) => isPossible(path) && files.exists(path),
  };
}
