import { posix } from "node:path";
import picomatch from "picomatch";
import { NotTextError, type Repo } from "../../index.js";
import { languageOf, type Source } from "../syntax.js";
import type { GoneName } from "./deletions.js";

export type SearchOptions = { unusedExports?: unknown; keep?: unknown };

/** Code that can reach a name of its own file without spelling it. */
const REFLECTION = /(?<![.\w])(?:eval|exec|globals|locals|vars)\(|\bsys\.modules\b/;
/** Our own reports quote the code that is to go. */
const REPORTS = "**/.ai-tasks/**";

export function mentions(text: string, name: string): boolean {
  return text.includes(name) && new RegExp(`(?<![\\p{L}\\p{N}_])${escaped(name)}(?![\\p{L}\\p{N}_])`, "u").test(text);
}

/** Why one of the names has to stay. `after` is the unit's file without them. */
export async function whyStillNeeded(
  repo: Repo,
  options: SearchOptions,
  after: Source,
  names: GoneName[],
): Promise<string | undefined> {
  const kept = [options.keep ?? []].flat().map(String).filter(Boolean);
  for (const { name, scope } of names) {
    if (kept.some((each) => mentions(each, name) || picomatch.isMatch(name, each))) {
      return `The option "keep" names \`${name}\`.`;
    }
    if (scope === "public" && options.unusedExports !== true)
      return `\`${name}\` is public, so other projects may use it.`;
    if (mentions(after.text, name)) return `\`${name}\` is still named in ${after.path}.`;
    if (REFLECTION.test(after.text)) return `${after.path} looks names up as it runs, and may reach \`${name}\`.`;
  }

  const reachable = names.filter(
    ({ scope }) => scope !== "local" && (scope !== "import" || after.language === "python"),
  );
  if (reachable.length === 0) return undefined;
  const ownPath = posix.join(repo.root, after.path);
  for (const path of await repo.top.list("**", { ignore: REPORTS })) {
    const text = path === ownPath ? after.text : await readIfText(repo, path);
    if (text === undefined && languageOf(path)) return `${path} could not be searched.`;
    const used = reachable.find((gone) => mayUse(path, text ?? "", gone, ownPath));
    if (used) return `\`${used.name}\` may be used in ${path}.`;
  }
  return undefined;
}

function mayUse(path: string, text: string, { name, scope }: GoneName, ownPath: string): boolean {
  const module = moduleName(ownPath);
  const namesModule = path !== ownPath && mentions(text, module);
  if (scope === "import") {
    // Other files have imports of the same name. Only one that takes it from this module counts.
    const taken = `\\b${escaped(module)}(?:\\.|["'],\\s*["']|,\\s*["']|\\s+import\\s+(?:\\([^)]*|.*))${name}\\b`;
    return namesModule && (new RegExp(taken).test(text) || (passesAllOn(text, module) && mentions(text, name)));
  }
  if (mentions(text, name)) return true;
  if (!namesModule) return false;
  if (scope === "public" && (passesAllOn(text, module) || posix.basename(path) === "package.json")) return true;
  // As in getattr(handlers, "on_" + event), or handlers[event] after `import * as handlers`.
  const looksUp = `\\b(?:getattr|getmembers|vars|dir)\\(\\s*(?:\\w+\\.)*${escaped(module)}\\b`;
  const importsAll = `\\*\\s*as\\s+\\w+\\s+from\\s*["'][^"']*\\b${escaped(module)}\\b`;
  return new RegExp(looksUp).test(text) || (scope === "public" && new RegExp(importsAll).test(text));
}

/** What other files write to import this one. */
function moduleName(path: string): string {
  const { name, dir } = posix.parse(path);
  return name === "__init__" ? posix.basename(dir) : name;
}

function passesAllOn(text: string, module: string): boolean {
  const name = escaped(module);
  return new RegExp(`export\\s*\\*\\s*from\\s*["'][^"']*\\b${name}\\b|\\b${name}\\s+import\\s+\\*`).test(text);
}

async function readIfText(repo: Repo, path: string): Promise<string | undefined> {
  try {
    return await repo.top.read(path);
  } catch (error) {
    if (error instanceof NotTextError) return undefined;
    throw error;
  }
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
