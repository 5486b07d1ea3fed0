import { extname } from "node:path";
import type { Jiti } from "jiti";
import { messageOf, type UserError } from "../core/errors.js";
import { isRecord } from "../core/is-record.js";
import { errorAt } from "./error-location.js";
import { readText, shown } from "./read-files.js";

const LOADING_SECONDS = 60;

// One guard serves the process. A run without task code does not pay for its thread.
let guarded = false;

export async function loaderFor(path: string): Promise<Jiti> {
  // jiti is megabytes of compiler, which a run without task code never needs.
  const [{ createJiti }, api] = await Promise.all([import("jiti/static"), import("../index.js")]);
  return createJiti(path, {
    // Our API is a superset of the second package's, so tasks that were written for it run as they are.
    virtualModules: { "ai-tasks-action": api, "@ckeditor/ckeditor5-dev-agents": api },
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
  const source = readText(top, path);
  const jiti = await loaderFor(path);
  const { guardAgainstStall } = await import("./endless-loop-guard.js");
  if (!guarded) guardAgainstStall();
  guarded = true;
  let value: unknown;
  try {
    // Left alone, jiti tries Node's own import first, which runs a failing file twice and prefers an installed package.
    const options = { filename: path, ext: extname(path).toLowerCase(), async: true, forceTranspile: true };
    const exported: unknown = await unlessStuck(async () => jiti.evalModule(source, options));
    // jiti makes a default export out of the named ones, which only a CommonJS file means.
    const hasDefault = isRecord(exported) && ("default" in exported || /\bmodule\.exports\b/.test(source));
    if (hasDefault) value = exported.default;
  } catch (error) {
    throw importError(top, path, error);
  }
  if (isRecord(value)) return value;
  const fault = value === undefined ? "There is no default export." : "The default export is not an object.";
  throw errorAt(shown(top, path), undefined, `${fault} Write: export default ${definer}({ … }).`);
}

class Stuck extends Error {}

/** A top-level await may never settle. Gives up at the time limit, or as soon as Node has nothing else to wait for. */
async function unlessStuck<T>(load: () => Promise<T>): Promise<T> {
  let giveUp = (): void => {};
  const stuck = new Promise<never>((_resolve, reject) => {
    // After `beforeExit`, Node keeps running only if something new is scheduled.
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
  const [, reason, syntaxFile, syntaxLine] =
    /^\w*(?:ParseError|BABEL_\w+): ([\s\S]*?)\s*\n (.+):(\d+):\d+$/.exec(message) ?? [];
  if (syntaxFile) return errorAt(shown(top, syntaxFile), Number(syntaxLine), `Syntax error: ${reason}`, error);

  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const line = /^\d+/.exec(stack.split(`${path}:`)[1] ?? "")?.[0];
  const missing = /^Cannot find (?:module|package) '([^']+)'/.exec(message)?.[1];
  const problem = missing
    ? `Cannot find "${missing}". ${adviceOnImport(missing)}`
    : `It threw while loading: ${message}`;
  return errorAt(shown(top, path), line ? Number(line) : undefined, problem, error);
}

function adviceOnImport(specifier: string): string {
  if (specifier.startsWith(".")) return "Correct the import's path.";
  if (specifier === "zod") return 'Import z from "ai-tasks-action".';
  return 'Install it before the run: only "ai-tasks-action" and Node\'s own modules need no install.';
}
