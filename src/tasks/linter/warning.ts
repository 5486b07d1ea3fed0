/** A place in a file. Lines and columns count from 1, and linters differ in what a column counts. */
export type Position = { line: number; column: number; counts: "utf-16" | "code points" | "bytes" } | { index: number };

export type Replacement = { start: Position; end: Position; text: string };

/** One thing that a linter has said. */
export type Warning = {
  /** As the linter wrote it, until `runLinters` makes it relative to the root. */
  path: string;
  /** Missing where it is about the whole file. */
  line?: number;
  rule: string;
  message: string;
  /** Further lines, which do not tell it from other warnings. */
  explanation?: string;
  /** The linter's own fix, if that is safe and lies in this file. */
  fix?: Replacement[];
};

/** For a warning that names no rule. */
export const NO_RULE = "lint";

/** What stays the same when a warning moves. Messages hold line numbers and lengths, so numbers are left out. */
export function kindOf({ rule, message }: Warning): string {
  return `${rule} ${message.replace(/\b\d+\b/g, "0")}`;
}

export function describeWarning({ path, line, rule, message }: Warning): string {
  return `${path}${line ? `:${line}` : ""}: ${rule} ${message}`;
}
