import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { CodeCache } from "./code-cache.js";

type Require = (request: string) => unknown;

const ENTRY = "main.js";

/**
 * Runs the bundle in `folder`: its `main.js`, and each chunk when that asks for it. They are CommonJS, which starts
 * sooner than ES modules and which V8 can take from a cache. `requireOther` is Node's own.
 */
export function loadBundle(folder: string, requireOther: Require): void {
  const cache = CodeCache.open(process.env);
  const modules = new Map<string, { exports: unknown }>();
  const toCache: { name: string; source: Buffer; script: Script }[] = [];

  function compile(name: string): Script {
    const filename = join(folder, name);
    const source = readFileSync(filename);
    // The entry is small, and all that `--help` needs.
    const isCached = cache !== undefined && name !== ENTRY;
    const cachedData = isCached ? cache.read(name, source) : undefined;
    const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
    const script = new Script(wrapped, { filename, cachedData });
    if (isCached && (!cachedData || script.cachedDataRejected)) toCache.push({ name, source, script });
    return script;
  }

  function load(request: string): unknown {
    if (!/^\.\/.*\.js$/.test(request)) return requireOther(request);
    const name = request.slice("./".length);
    let module = modules.get(name);
    if (!module) {
      module = { exports: {} };
      modules.set(name, module);
      compile(name).runInThisContext()(module.exports, load, module, join(folder, name), folder);
    }
    return module.exports;
  }

  // V8 compiles a function at its first call, so only at the end is there much to keep.
  process.on("exit", () => {
    for (const { name, source, script } of toCache) cache?.write(name, source, script.createCachedData());
  });
  load(`./${ENTRY}`);
}
