/** `eslint` and `ruff` are those tools' own JSON, which tells a safe fix from an unsafe one. */
export type LinterFormat = "sarif" | "rdjson" | "lines" | "eslint" | "ruff";
/** A shell command that looks at all the files from the target's root, and the form in which it prints its warnings. */
export type Linter = {
command: string;
format: LinterFormat;
};
/** With "auto", the linters are those that the project has set up. */
export type LinterSetting = Linter | readonly Linter[] | "auto";
