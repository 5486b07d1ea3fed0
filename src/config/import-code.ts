import { dirname, extname } from "node:path";
import { fileURLToPath } from "node:url";
import type { Jiti } from "jiti";
import { messageOf, type UserError } from "../core/errors.js";
import * as api from "../index.js";
import { guardAgainstStall } from "./endless-loop-guard.js";
import { errorAt } from "./error-location.js";
import { readIfText, readText, readTextTree, shown } from "./read-files.js";
import { isRecord } from "./value-schemas.js";

const CODE_OR_INSTRUCTIONS = /\.(?:[cm]?[jt]sx?|json|ya?ml|py|rb|sh|md|txt)$/i;
const NOT_THE_TASK = /(?:^|\/)(?:readme|changelog)\.md$|\.(?:test|spec)\.\w+$/i;
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n]*)["']/g;

const LOADING_SECONDS = 60;

// One guard serves the process. A run without task code does not pay for its thread.
let guarded = false;

async function loaderFor(path: string): Promise<Jiti> {
  // Megabytes of compiler, which a run without task code never needs.
  const { createJiti } = await import("jiti/static");
  return createJiti(path, {
    virtualModules: { "ai-tasks-action": api },
    fsCache: false,
    moduleCache: false,
    tryNative: false,
  });
}

/** Runs a task's or a target's file, and gives its default export. */
export async function importDefault(
  top: string,
  path: string,
  definer: "defineTask" | "defineTarget" | "defineCases",
): Promise<Record<string, unknown>> {
  const source = await readText(top, path);
  const jiti = await loaderFor(path);
  if (!guarded) guardAgainstStall();
  guarded = true;
  let value: unknown;
  try {
    // Left alone, jiti tries Node's own import first, which runs a failing file twice and prefers an installed package.
    const options = { filename: path, ext: extname(path).toLowerCase(), async: true, forceTranspile: true };
    const exported: unknown = await unlessStuck(async () => jiti.evalModule(source, options));
    if (isRecord(exported))
      value = "default" in exported || /\bmodule\.exports\b/.test(source) ? exported.default : undefined;
  } catch (error) {
    throw importError(top, path, error);
  }
  if (isRecord(value)) return value;
  const fault = value === undefined ? "There is no default export." : "The default export is not an object.";
  throw errorAt(shown(top, path), undefined, `${fault} Write: export default ${definer}({ … }).`);
}

class Stuck extends Error {}

/** A top-level await may wait for what never comes. */
async function unlessStuck<T>(load: () => Promise<T>): Promise<T> {
  let giveUp = (): void => {};
  const stuck = new Promise<never>((_resolve, reject) => {
    // From a new task, so that Node carries on.
    giveUp = () => void setImmediate(reject, new Stuck());
  });
  const timer = setTimeout(giveUp, LOADING_SECONDS * 1000).unref();
  process.on("beforeExit", giveUp);
  try {
    return await Promise.race([load(), stuck]);
  } finally {
    clearTimeout(timer);
    process.off("beforeExit", giveUp);
  }
}

function importError(top: string, path: string, error: unknown): UserError {
  if (error instanceof Stuck) {
    const advice = `It never finished loading, which may take ${LOADING_SECONDS} seconds. Move what it awaits into prepare.`;
    return errorAt(shown(top, path), undefined, advice);
  }
  const message = messageOf(error);
  const syntax = /^\w*(?:ParseError|BABEL_\w+): ([\s\S]*?)\s*\n (.+):(\d+):\d+$/.exec(message);
  if (syntax?.[2]) return errorAt(shown(top, syntax[2]), Number(syntax[3]), `Syntax error: ${syntax[1]}`, error);

  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const line = /^\d+/.exec(stack.split(`${path}:`)[1] ?? "")?.[0];
  const missing = /^Cannot find (?:module|package) '([^']+)'/.exec(message)?.[1];
  const said = missing ? `Cannot find "${missing}". ${adviceOnImport(missing)}` : `It threw while loading: ${message}`;
  return errorAt(shown(top, path), line ? Number(line) : undefined, said, error);
}

function adviceOnImport(specifier: string): string {
  if (specifier.startsWith(".")) return "Correct the import's path.";
  if (specifier === "zod") return 'Import z from "ai-tasks-action".';
  return 'Install it before the run: only "ai-tasks-action" and Node\'s own modules need no install.';
}

/** The texts that make up a task's code, by their paths from its directory. */
export async function readCode(path: string): Promise<Record<string, string>> {
  const directory = dirname(path);
  const texts = await readTextTree(directory, (file, isDirectory) =>
    isDirectory ? file !== "cases" : CODE_OR_INSTRUCTIONS.test(file) && !NOT_THE_TASK.test(file),
  );
  // jiti leaves plain modules and JSON to Node and keeps no list of them, so imports are followed in the text.
  const jiti = await loaderFor(path);
  const reached = new Set([path]);
  for (const file of reached) {
    const text = await readIfText(directory, file);
    if (text === undefined) continue;
    texts[shown(directory, file)] = text;
    for (const [, specifier = ""] of text.matchAll(RELATIVE_IMPORT)) {
      const url = jiti.esmResolve(specifier, { parentURL: file, try: true });
      const imported = url?.startsWith("file:") ? fileURLToPath(url) : undefined;
      if (imported && !shown(directory, imported).split("/").includes("node_modules")) reached.add(imported);
    }
  }
  return texts;
}
