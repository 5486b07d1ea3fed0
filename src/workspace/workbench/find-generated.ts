import { readFileSync, type Stats } from "node:fs";
import { basename, join } from "node:path";
import { isHidden } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import { walk } from "../disk-paths.js";
import { isBuildCache } from "./build-caches.js";

const LARGEST_FILE = 10 * 1024 * 1024;
const MOST_BYTES = 100 * 1024 * 1024;

// People also ignore their private settings and data, so a file is taken only with a sign that a program wrote it.
const COMPILED = /\.(mo|qm|wasm|dll|a|o)$/;
const SOURCE = /\.([cm]?[jt]sx?|pyi?|go|rs|c|cc|cpp|h|hpp|java|kt|cs|rb|php|dart|swift|css)$/;
const GENERATED_NAME = /^_*version_*\.|(\.d|\.g|[._](pb2?(_grpc)?|gen|generated))\.\w+$/;
const GENERATED_FOLDER = /(^|\/)(_*generated_*|gen)\//;
const GENERATED_HEADER = /\bgenerated (by|from|with|file|code)\b|@generated|(auto-?|automatically )generated/i;
const HEADER_LENGTH = 1000;
/** Of a tracked file from which its ignored namesake is made, as `parser.js` is from `parser.ts`. */
const COMPILED_FROM = ["ts", "tsx", "mts", "cts", "coffee", "res", "pyx", "y", "l", "pegjs", "peggy", "scss", "less"];
/** Any other folder that is ignored as a whole may be large, or somebody's private notes. */
const FOLDER_TO_SEARCH = /(^|\/)(_*generated_*|gen|locales?|translations|i18n|LC_MESSAGES|protos?)(\/|$)/;

const SECRET_PATH = /secret|credential|passw|private|api[_-]?key|(^|[/._-])(tokens?|keys?|env|local)([/._-]|$)/i;
const SECRET_CONTENT = [
  /-----BEGIN [A-Z ]*PRIVATE KEY/,
  /\b(gh[pousr]_|github_pat_|glpat-|npm_|xox[abps]-|sk-|[sr]k_live_|AIza)[\w-]{20}|\bAKIA[A-Z\d]{16}/,
  // A URL with a password, and a text that is assigned to a name such as `API_KEY`.
  /:\/\/[^\s/:@]{1,100}:[^\s/@]{1,200}@/,
  /(secret|passw(or)?d|token|(api|access|secret|private)[_-]?key)["']?\s{0,3}:?[:=]\s{0,3}["'`][^\s"'`]{8}/i,
];

/** The files at or below these ignored paths that a build step made and tests may need, such as compiled translations. */
export async function findGenerated(top: string, files: Snapshot, ignored: readonly string[]): Promise<string[]> {
  const generated = new Set<string>();
  let bytesLeft = MOST_BYTES;
  const mayTake = (path: string, { size }: Stats): boolean =>
    size <= Math.min(LARGEST_FILE, bytesLeft) && !generated.has(path) && isGeneratedAndHarmless(top, files, path);

  await walk(top, ignored, (path, stats) => {
    if (isHidden(path) || files.entry(path) || isBuildCache(files, path) || SECRET_PATH.test(path)) return false;
    if (stats.isFile() && mayTake(path, stats)) {
      generated.add(path);
      bytesLeft -= stats.size;
    }
    return FOLDER_TO_SEARCH.test(path);
  });
  return [...generated];
}

function isGeneratedAndHarmless(top: string, files: Snapshot, path: string): boolean {
  const isData = GENERATED_FOLDER.test(path) && path.endsWith(".json");
  if (!COMPILED.test(path) && !SOURCE.test(path) && !isData) return false;
  const content = contentOf(join(top, path));
  if (content === undefined) return false;
  const isGenerated = hasGeneratedPath(files, path) || GENERATED_HEADER.test(content.slice(0, HEADER_LENGTH));
  return isGenerated && !SECRET_CONTENT.some((pattern) => pattern.test(content));
}

function hasGeneratedPath(files: Snapshot, path: string): boolean {
  if (COMPILED.test(path) || GENERATED_FOLDER.test(path) || GENERATED_NAME.test(basename(path))) return true;
  return COMPILED_FROM.some((extension) => files.entry(path.replace(/\w+$/, extension)));
}

/** Undefined for a file that we may not read. */
function contentOf(file: string): string | undefined {
  try {
    return readFileSync(file, "latin1");
  } catch {
    return undefined;
  }
}
