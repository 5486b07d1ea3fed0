import { type ModelRequest, type Script, submit } from "./model.js";

export const PAGE = "# Flags\n\n- `--all` takes every file.\n\nThat is all.\n";

/** A command with `--all` and these flags. */
export const command = (...flags: string[]) => ["--all", ...flags].map((flag) => `option("${flag}");\n`).join("");

export const target = (entry: object = {}, task = "docs-update") => ({
  "ai-tasks/targets/repository.yml": JSON.stringify({ tasks: { [task]: entry } }),
});

export const PROJECT = { ...target(), "src/cli.js": command(), "docs/flags.md": PAGE };

export function stepOf({ prompt }: ModelRequest) {
  if (prompt.startsWith("The commit's subject")) return "spot";
  return prompt.startsWith("Document what") ? "write" : "look";
}

export const below = (text: string, path = "docs/flags.md") => ({
  path,
  afterLine: 3,
  lineText: "- `--all` takes every file.",
  text,
});

/** A model that takes each added `option` for a feature, and gives it a line. Any of its steps can be replaced. */
export function writer(steps: Partial<Record<ReturnType<typeof stepOf>, Script>> = {}): Script {
  const found = (prompt: string, pattern: RegExp) => [...prompt.matchAll(pattern)].map(([, name]) => name);
  const usual: typeof steps = {
    spot: ({ prompt }) =>
      submit({ features: found(prompt, /^\+option\("(.+)"\)/gm).map((name) => ({ name, what: "a flag" })) }),
    write: ({ prompt }) =>
      submit({ additions: found(prompt, /^- (\S+): a flag$/gm).map((name) => below(`- \`${name}\` is a flag.`)) }),
    look: () => submit({ objections: [] }),
  };
  return (request) => ({ ...usual, ...steps })[stepOf(request)](request);
}
