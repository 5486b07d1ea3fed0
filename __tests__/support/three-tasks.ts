import type { TestForge } from "./forge.js";
import type { Script } from "./model.js";
import { Scene } from "./scene.js";
import { editor, spellingTask } from "./spelling.js";

const TYPOS = { first: { teh: "the" }, second: { wierd: "weird" }, third: { giude: "guide" } };
export const LINE = "Read teh wierd giude today.";
export const branchOf = (task: string) => `ai-tasks/${task}/repository/main`;

/** The tasks first, second and third each have a pull request that corrects another word of the same line. */
export async function threeTasksOnOneLine(forge: TestForge, settingsOfThird = {}) {
  const rest = Array.from({ length: 30 }, (_, index) => `\nParagraph ${index}.\n`).join("");
  const files = { "docs/a.md": `${LINE}\n${rest}` };
  for (const task of Object.keys(TYPOS)) {
    const settings = { judges: "changes", ...(task === "third" && settingsOfThird) };
    Object.assign(files, spellingTask(settings, task, `You are the ${task} reader.`));
  }
  const script: Script = (request) => editor(TYPOS[/the (\w+) reader/.exec(JSON.stringify(request))[1]])(request);
  const scene = await Scene.on(forge, files, script);
  await scene.night();
  const pullRequests = await scene.hosted.pullRequests();
  const numberOf = (task: string): number => pullRequests.find(({ head }) => head === branchOf(task)).number;
  return {
    scene,
    numberOf,
    lineOn: (branch: string) => scene.read("docs/a.md", branch).split("\n")[0],
    /** Merges a task's pull request, and gives the event that this raises. */
    async merge(task: string, method: "merge" | "squash" | "rebase") {
      await scene.hosted.merge(numberOf(task), method);
      await scene.hosted.settle();
      const sides = { head: { ref: branchOf(task) }, base: { ref: "main" } };
      return { action: "closed", pull_request: { number: numberOf(task), merged: true, ...sides } };
    },
  };
}
