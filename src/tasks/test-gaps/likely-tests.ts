import { posix } from "node:path";
import type { Files } from "../../index.js";

/** Test files by the name of what they test, and the folders in which tests are gathered. */
export type TestIndex = { bySubject: Map<string, string[]>; folders: string[] };

const MOST_SHOWN = 10;
const TOP_FOLDER = /^(?:tests?|__tests__|spec)\//;

export function indexTests(paths: readonly string[]): TestIndex {
  const bySubject = new Map<string, string[]>();
  for (const path of paths) {
    const namesakes = bySubject.get(subjectOf(path));
    if (namesakes) namesakes.push(path);
    else bySubject.set(subjectOf(path), [path]);
  }
  const folders = paths.map((path) => TOP_FOLDER.exec(path)?.[0]).filter((folder) => folder !== undefined);
  return { bySubject, folders: [...new Set(folders)] };
}

/**
 * The test files named after a source file. The usual paths are checked even where there is no file, which makes them
 * evidence: the unit is due when a test turns up there.
 * A listing of all tests would make every unit due whenever any test file is added.
 */
export async function likelyTests(repo: Files, { bySubject, folders }: TestIndex, source: string): Promise<string[]> {
  const { dir, name, ext } = posix.parse(source);
  const usualPaths = [dir, ...folders].flatMap((folder) =>
    testNames(name, ext).map((file) => posix.join(folder, file)),
  );
  const namesakes = (bySubject.get(subjectOf(source)) ?? [])
    .toSorted((a, b) => sharedFolders(b, source) - sharedFolders(a, source))
    .slice(0, MOST_SHOWN);
  const found: string[] = [];
  for (const path of new Set([...namesakes, ...usualPaths])) {
    if (await repo.exists(path)) found.push(path);
  }
  return found;
}

function testNames(name: string, extension: string): string[] {
  if (extension === ".py") return [`test_${name}.py`];
  if (extension === ".rb") return [`${name}_spec.rb`];
  if (extension === ".go" || extension === ".rs") return [`${name}_test${extension}`];
  return /[jt]sx?$/.test(extension) ? [`${name}.test${extension}`, `${name}.spec${extension}`] : [];
}

/** The name that a source file and its tests share: `cart` for cart.js, cart/index.js, test_cart.py and CartTest.java. */
function subjectOf(path: string): string {
  const { dir, name } = posix.parse(path);
  const bare = name.replace(/^test_|[._](?:test|spec)$|(?<=.)Tests?$/, "");
  const subject = /^(?:index|mod|__init__)$/.test(bare) ? posix.basename(dir) : bare;
  return subject.toLowerCase().replace(/[_-]/g, "");
}

function sharedFolders(test: string, source: string): number {
  const folders = new Set(posix.dirname(source).split("/"));
  return test.split("/").filter((segment) => folders.has(segment)).length;
}
