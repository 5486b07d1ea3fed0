import { resolve } from "node:path";
import type { UserError } from "../core/errors.js";
import type { AgentSetup, Skill } from "../instance/agent-setup.js";
import { type AgentLayer, JUDGE_TOOLS } from "./agent-settings.js";
import { errorIn, type Origin } from "./error-location.js";
import { loadSkills } from "./load-skills.js";
import type { LoadedTask } from "./load-task.js";
import { readText, shown, statOf } from "./read-files.js";

/** The agent's settings: the entry's over the task's, with defaults filled in and files read. */
export function buildAgentSetup(top: string, task: LoadedTask, entry: AgentLayer, entryOrigin: Origin): AgentSetup {
  const { instructions, instructionsPath, skills: folders = [], ...rest } = merge(task.settings.agent ?? {}, entry);
  const fault = (key: keyof AgentLayer, message: string): UserError =>
    errorIn(key in entry ? entryOrigin : task.origin, ["agent", key], `agent.${key} ${message}`);
  const locate = (path: string): string => resolve(task.directory, path.replaceAll("\\", "/"));
  const pathAdvice = `Give its path from ${shown(top, task.directory) || "."}/.`;

  const texts = [instructions?.replace(/\r\n?/g, "\n")];
  if (instructionsPath !== undefined) {
    const path = locate(instructionsPath);
    if (!statOf(path)?.isFile()) {
      throw fault("instructionsPath", `names ${shown(top, path)}, which is no file. ${pathAdvice}`);
    }
    texts.push(readText(top, path));
  }

  const skills: Skill[] = [];
  for (const folder of new Set(folders.map(locate))) {
    const found = loadSkills(top, folder);
    if (found.length === 0) {
      throw fault("skills", `names ${shown(top, folder)}, which holds no <name>/SKILL.md. ${pathAdvice}`);
    }
    skills.push(...found);
  }
  const repeatedSkill = repeatedName(skills);
  if (repeatedSkill) throw fault("skills", `has two skills named "${repeatedSkill}". Rename one of them.`);
  const repeatedTool = repeatedName(rest.tools ?? []);
  if (repeatedTool) throw fault("tools", `has two tools named "${repeatedTool}". Rename one of them.`);

  const provider = typeof rest.model === "object" ? rest.model.provider.toLowerCase() : "anthropic";
  if (rest.engine === "claude-code" && provider !== "anthropic") {
    throw fault("engine", `is claude-code, which cannot use a model of ${provider}. Give agent.model a Claude model.`);
  }

  return {
    judgeTools: [...JUDGE_TOOLS],
    fixTools: [...JUDGE_TOOLS, "edit", "write"],
    timeout: 1800,
    maxTurns: 40,
    ...rest,
    instructions: texts
      .map((text) => text?.trim())
      .filter(Boolean)
      .join("\n\n"),
    skills,
  };
}

function repeatedName(items: readonly { name: string }[]): string | undefined {
  const names = items.map(({ name }) => name);
  return names.find((name, index) => names.indexOf(name) < index);
}

function merge(task: AgentLayer, entry: AgentLayer): AgentLayer {
  const { instructions, instructionsPath, hints, apiKey, headers, ...rest } = task;
  // These two are one setting in two forms, so either replaces both, and the hints that were written for them.
  const keepsInstructions = entry.instructions === undefined && entry.instructionsPath === undefined;
  // A key goes only to the endpoint that it was given for.
  const merged = { ...task, ...entry };
  const sameEngine = (task.engine ?? "built-in") === (merged.engine ?? "built-in");
  const keepsKey = sameEngine && (endpointOf(task) === undefined || endpointOf(task) === endpointOf(merged));
  return {
    ...rest,
    ...(keepsInstructions && { instructions, instructionsPath }),
    ...(keepsInstructions && hints !== undefined && { hints }),
    ...(keepsKey && apiKey !== undefined && { apiKey }),
    ...(keepsKey && headers && { headers }),
    ...entry,
  };
}

function endpointOf({ baseUrl, model }: AgentLayer): string | undefined {
  return baseUrl ?? (typeof model === "object" ? model.provider : undefined);
}
