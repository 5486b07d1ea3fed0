import { hasFile, type ProjectFiles, quoted, WITH_NODE_MODULES } from "./tool-commands.js";

export type NodeProject = {
  manifest: Record<string, unknown>;
  scripts: ReadonlyMap<string, string>;
  manager: "npm" | "pnpm" | "yarn" | "bun";
};

const DEEPEST_SCRIPT = 5;
const CALLS_SCRIPT =
  /^(?:(?:npm|bun) run|npm(?= test$)|(?:pnpm|yarn)(?: run)?|node --run) (?:-s |--silent )?([\w:.-]+)$/;
/** With any of these, a step may depend on the one before it, or on what the package manager sets. */
const NOT_PLAIN = /[;|&$`()<>#\n]|^(?:cd|export|set|source|\.)\s/;
const LINTER =
  /^(?:npx |pnpm (?:exec )?|yarn )?(?:eslint|oxlint|xo|standard|stylelint|prettier|biome|(?:vue-)?tsc\b.* --noEmit)(?:\s|$)/;

/** The names that projects give to a script which checks the code and runs no test. */
export const CHECK_SCRIPT =
  /^(?:(?:test|check):)?(?:lint|eslint|type-?check)$|^(?:types|check[:-]types|lint:(?:types|js|ts))$|^(?:format|fmt|prettier)[:-]check$|^check[:-]format$/;

export async function readNodeProject(repo: ProjectFiles): Promise<NodeProject | undefined> {
  if ((await repo.kind("package.json")) !== "file") return undefined;
  const manifest = parseManifest(await repo.read("package.json"));
  const scripts = new Map(Object.entries(Object(manifest.scripts)).map(([name, text]) => [name, String(text)]));
  return { manifest, scripts, manager: await managerOf(repo, scripts, manifest.packageManager) };
}

function parseManifest(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text.trim()));
  } catch (cause) {
    throw new Error("package.json is not valid JSON. Mend it, or set verify in the target.", { cause });
  }
}

/** npm can run the scripts of any install that has a node_modules, and is always there. */
async function managerOf(
  repo: ProjectFiles,
  scripts: NodeProject["scripts"],
  named: unknown,
): Promise<NodeProject["manager"]> {
  if (/^yarn@(?!1\.)/.test(String(named)) || (await repo.exists(".yarnrc.yml"))) return "yarn";
  if (await hasFile(repo, "bun.lock{,b}")) return "bun";
  const needsPnpm = /\bpnpm\b/.test(scripts.get("test") ?? "") || (await repo.exists("pnpm-workspace.yaml"));
  return needsPnpm && (await repo.exists("pnpm-lock.yaml")) ? "pnpm" : "npm";
}

export function scriptCommand({ manager }: NodeProject, name: string): string {
  return name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${quoted(name)}`;
}

/** One step of a script as a command of its own. Yarn may have no node_modules. */
export function asCommand({ manager }: NodeProject, step: string): string {
  return manager === "yarn" ? `yarn exec ${quoted(step)}` : `${WITH_NODE_MODULES} ${step}`;
}

export type Step = { text: string; isCheck: boolean };

/** A script's steps, with those of the scripts that it calls. Undefined unless it is a plain chain of `&&`. */
export function stepsOf(project: NodeProject, name: string, depth = 0): Step[] | undefined {
  const { scripts, manager } = project;
  const names = manager === "yarn" ? [name] : [`pre${name}`, name, `post${name}`];
  const texts = names.flatMap((each) => scripts.get(each)?.split("&&") ?? []).map((text) => text.trim());
  const isPlain = (text: string): boolean =>
    !NOT_PLAIN.test(text) && !/["']/.test(text.replace(/"[^"]*"|'[^']*'/g, ""));
  if (depth > DEEPEST_SCRIPT || !texts.every(isPlain)) return undefined;
  return texts.flatMap((text) => {
    const called = CALLS_SCRIPT.exec(text)?.[1];
    if (called === undefined || !scripts.has(called)) return { text, isCheck: LINTER.test(text) };
    const steps = stepsOf(project, called, depth + 1) ?? [{ text, isCheck: false }];
    return CHECK_SCRIPT.test(called) ? steps.map((step) => ({ ...step, isCheck: true })) : steps;
  });
}

/** Both are empty where the `test` script is no plain chain. A step that builds stays with the tests, which may need it. */
export function splitTestScript(project: NodeProject): { tests: string[]; checks: string[] } {
  const steps = stepsOf(project, "test") ?? [];
  const onlyChecks = ({ text, isCheck }: Step): boolean => isCheck && !/\btsc\b(?!.* --noEmit)/.test(text);
  return {
    tests: steps.filter((step) => !onlyChecks(step)).map(({ text }) => text),
    checks: steps.filter(onlyChecks).map(({ text }) => text),
  };
}
