import type { NodeProject } from "./node-scripts.js";
import { asCommand, CHECK_SCRIPT, readNodeProject, scriptCommand, splitTestScript, stepsOf } from "./node-scripts.js";
import { hasSettings, type ToolName } from "./project-tools.js";
import { type FoundChecks, onOwnFiles, type ProjectFiles, WITH_NODE_MODULES } from "./tool-commands.js";

const CODE = "[cm]?[jt]s|[jt]sx|vue|svelte";

type Tool = {
  name: ToolName;
  /** The arguments with which it rewrites files, and with which it checks the project where no script does. */
  format?: string;
  check?: string;
};

/** In the order in which they format. Prettier is last, since a linter's mending may leave the layout untidy. */
const TOOLS: Tool[] = [
  { name: "eslint", format: "--fix", check: "." },
  { name: "biome", format: "check --write --no-errors-on-unmatched", check: "check ." },
  { name: "prettier", format: "--write" },
  { name: "tsc", check: "--noEmit" },
];

export async function findNodeChecks(repo: ProjectFiles): Promise<FoundChecks> {
  // A target that sets `verify` works with a package.json that cannot be read.
  const project = await readNodeProject(repo).catch(() => undefined);
  if (!project) return { format: [], checks: [] };
  const format: string[] = [];
  const checks = checksOfScripts(project);
  const ofScripts = [
    ...checks,
    ...[...project.scripts].flatMap(([name, text]) => (CHECK_SCRIPT.test(name) ? text : [])),
  ];
  for (const tool of TOOLS) {
    const isRunByScript = ofScripts.some((text) => new RegExp(`\\b${tool.name}(?:\\s|$)`).test(text));
    if (!isRunByScript && !(await hasSettings(repo, tool.name))) continue;
    if (tool.format) format.push(formatCommand(project, tool));
    if (tool.check && !isRunByScript) checks.push(asCommand(project, `${tool.name} ${tool.check}`));
  }
  return { format, checks };
}

/** Each step is a check of its own, so that one which fails on the untouched files does not take the others with it. */
function checksOfScripts(project: NodeProject): string[] {
  const commands = splitTestScript(project).checks.map((step) => asCommand(project, step));
  for (const name of project.scripts.keys()) {
    if (!CHECK_SCRIPT.test(name)) continue;
    const steps = stepsOf(project, name);
    commands.push(...(steps?.map(({ text }) => asCommand(project, text)) ?? [scriptCommand(project, name)]));
  }
  return [...new Set(commands)];
}

function formatCommand({ manager }: NodeProject, { name, format }: Tool): string {
  const program = manager === "yarn" ? `yarn run ${name}` : `${WITH_NODE_MODULES} ${name}`;
  // These fail on what they cannot mend. That is for the check to report, on the files that the project lints.
  return `${onOwnFiles(CODE, `${program} --version`, `${program} ${format}`)} || true`;
}
