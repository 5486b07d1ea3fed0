import { fullHash } from "../../../core/hash.js";
import { indentAt, indented, splice, startOfLine } from "../edits/splice.js";
import { rangeOf, yamlScalar } from "../edits/yaml.js";
import type { Toolchain } from "../toolchains/toolchain.js";
import { findOurSteps, type OurStep } from "./find-steps.js";

// The steps that install what tasks' commands need. They stand between two comments, the second of which has a checksum
// of them, by which a later run tells whether a person has changed them.

const PLACEHOLDER = "# If a task's `verify` needs your dependencies, install them here.";
const OPENING = "# The tasks' commands get no network, so what they need is installed first.";
const CLOSING = "# `ai-tasks init` renews the steps above until you change them. Checksum: ";
const PINNED_ACTION = /(?<=uses: )([\w./-]+)@.*/g;

/** `notAdded` is the steps that a person's changes kept us from writing. */
export type Installing = { text: string; notAdded?: string };

type Block = { start: number; end: number; steps: string; checksum?: string };

export function withInstallSteps(workflow: string, toolchains: readonly Toolchain[]): Installing {
  const ours = findOurSteps(workflow).find(({ runsTasks }) => runsTasks);
  if (!ours) return { text: workflow };
  const block = findBlock(workflow, ours);
  const steps = stepsFor(toolchains.filter((each) => !isInstalledByPerson(workflow, ours, block, each)));
  const isUpToDate = block?.checksum === undefined ? steps === "" : block.checksum === checksumOf(steps);
  if (isUpToDate) return { text: workflow };
  const isUntouched = block && (block.checksum === undefined || block.checksum === checksumOf(block.steps));
  if (!isUntouched) return { text: workflow, notAdded: steps || undefined };

  const lines = steps ? `${OPENING}\n${withPinsOf(block.steps, steps)}\n${CLOSING}${checksumOf(steps)}` : PLACEHOLDER;
  const indent = indentAt(workflow, rangeOf(workflow, ours.step).start);
  return { text: splice(workflow, block.start, block.end, indented(lines, indent)) };
}

export function stepsFor(toolchains: readonly Toolchain[]): string {
  const steps = toolchains.flatMap(({ language, action, prepare, install, folder }) => {
    const inputs = Object.entries(action?.with ?? {}).map(
      ([name, value]) => `    ${name}: ${typeof value === "string" ? yamlScalar(value) : value}`,
    );
    const setUp = action && [`- uses: ${action.uses}`, "  with:", ...inputs];
    const commands = [...prepare, ...install];
    const run = commands.length > 0 && [
      `- name: Install the ${language} dependencies`,
      ...(folder ? [`  working-directory: ${yamlScalar(folder)}`] : []),
      "  run: |",
      ...commands.map((command) => `    ${command}`),
    ];
    return [setUp, run].flatMap((lines) => (lines ? lines.join("\n") : []));
  });
  return [...new Set(steps)].join("\n");
}

/** Our steps in that job, or the comment that stands where they would go. */
function findBlock(workflow: string, { job, step }: OurStep): Block | undefined {
  const from = rangeOf(workflow, job).start;
  const above = workflow.slice(0, rangeOf(workflow, step).start);
  const opening = above.indexOf(OPENING, from);
  const closing = above.indexOf(CLOSING, opening);
  if (opening >= 0 && closing >= 0) {
    const checksum = /^\d*/.exec(above.slice(closing + CLOSING.length))?.[0] ?? "";
    const end = closing + CLOSING.length + checksum.length;
    return { start: startOfLine(above, opening), end, steps: above.slice(opening + OPENING.length, closing), checksum };
  }
  const at = above.indexOf(PLACEHOLDER, from);
  return at < 0 ? undefined : { start: startOfLine(above, at), end: at + PLACEHOLDER.length, steps: "" };
}

/** An action of the repository's own may install anything. */
function isInstalledByPerson(
  workflow: string,
  { before }: OurStep,
  block: Block | undefined,
  { ownStep }: Toolchain,
): boolean {
  return before.some((step) => {
    const { start } = rangeOf(workflow, step);
    if (block && start > block.start && start < block.end) return false;
    const does = `${step.get("uses") ?? step.get("run")}`;
    return step.has("uses") && does.startsWith("./") ? true : ownStep.test(does);
  });
}

/** Neither a formatter nor a bot that updates actions changes it. Digits, since a spell checker would read letters. */
function checksumOf(steps: string): string {
  const essence = steps.replace(PINNED_ACTION, "$1").replace(/[\s"']/g, "");
  return String(Number.parseInt(fullHash(essence).slice(0, 6), 16));
}

/** Keeps the versions of actions that the workflow has, which may be newer than ours. */
function withPinsOf(old: string, steps: string): string {
  const pins = new Map([...old.matchAll(PINNED_ACTION)].map(([pinned, name]) => [name, pinned]));
  return steps.replace(PINNED_ACTION, (pinned, name: string) => pins.get(name) ?? pinned);
}
