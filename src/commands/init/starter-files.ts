import { UNKNOWN_USES } from "./ask-choices.js";
import type { Style } from "./edits/splice.js";
import { yamlScalar } from "./edits/yaml.js";
import type { Offer } from "./offer-tasks.js";

/** The line by which an editor finds one of our JSON Schemas, where the Action's address says where they are. */
export function schemaLine(uses: string, name: string): string {
  const [, slug, ref] = /^([\w.-]+\/[\w.-]+)@(.+)$/.exec(uses) ?? [];
  if (!slug || uses === UNKNOWN_USES) return "";
  return `# yaml-language-server: $schema=https://raw.githubusercontent.com/${slug}/${ref}/schemas/${name}.json\n`;
}

export function targetFile(tasks: readonly string[], offers: readonly Offer[], uses: string): string {
  const others = offers.filter(({ id, fits }) => fits && !tasks.includes(id));
  return [
    `${schemaLine(uses, "target")}# The tasks that run here. An entry may replace any setting of its task, such as include or maxUnits.`,
    "tasks:",
    ...tasks.map((id) => `  ${id}: {}`),
    ...others.map(({ id, about }) => `  # ${id}: {} # ${about}`),
    "",
  ].join("\n");
}

/** A task that works as it is, so that its author starts from a passing case. Paths are from the task's directory. */
export function newTaskFiles(id: string, quote: Style["quote"]): Record<string, string> {
  const title = id.replace(/[-_.]+/g, " ").replace(/^./, (first) => first.toUpperCase());
  return {
    "task.md": `---
title: ${yamlScalar(title, quote)}
include: [${yamlScalar("**/*.md", quote)}]
rules:
  VAGUE_LINK: A link whose text does not say where it leads.
# Without writes, the task only reports.
writes: [$UNIT]
---

Report links whose text tells a reader nothing, such as "here" or "this page".

To fix one, move the link onto the words that name its subject.

Never change a link's destination.

Leave alone links in code blocks, and those whose text is a path or an address.
`,
    "cases/first/case.yml": `# Exactly what the task should find in files/. Anything else that it reports fails the case.
findings:
  - { unit: docs/vague.md, rule: VAGUE_LINK, quote: "[here]" }
# What the files should be like once fixed.
after:
  docs/vague.md:
    contains: "(clear.md)"
    lacks: "[here]"
`,
    "cases/first/files/docs/vague.md": "# Upgrading\n\nThe release notes are [here](clear.md).\n",
    "cases/first/files/docs/clear.md": "# Release notes\n\nRead the [guide to upgrading](vague.md) first.\n",
  };
}
