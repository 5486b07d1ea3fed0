/** What a fix changed in one file. `diff/` makes these, and takes them back. */
export type FilePatch = {
  /** From the top of the repository. */
  path: string;
  kind: "edited" | "created" | "removed";
  /** The mode before, where the fix changed it or removed the file. */
  mode?: string;
  /** The file's blob after the change. While the file still has it, nobody has edited it since. */
  blob?: string;
  hunks: Hunk[];
  /** A short hash of each line after the change, by which the hunks are found again in a file that has moved on. */
  outline: string;
};

/** Changed lines. `at` is the index of the first of them in the file after the change. */
export type Hunk = { at: number; before: string[]; after: string[]; claims?: Claim[] };

/** Where a finding's quote stood, as offsets into a hunk's old text. It says which changes belong to that finding. */
export type Claim = { finding: string; start: number; end: number };
