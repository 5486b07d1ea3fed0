/** A run of text for people to read: a paragraph, a heading or a cell. All of a page that is in none is protected. */
export type Passage = {
  start: number;
  end: number;
  /** Whatever decides its place in the page's structure. An edit must leave this as it is. */
  kind: string;
  /** The parts of it that are not prose. It is only asked of a passage that has changed. */
  markup(): string[];
  /** The headings in it whose anchors are made from their words. */
  headings?(): string[];
  /** For a title between lines of punctuation: those lines as they have to be, where they are too short. */
  longerLines?(): Map<number, string>;
};

/** What a format's reader makes of a page that has no byte-order mark and only "\n" for line ends. */
export type Layout = {
  /** In the page's order. */
  passages: Passage[];
  /** Code and markup that may reach over several passages. */
  spans: string[];
  /** Each line inside a plainly delimited block of code, by its number from 0, with what is left without the code. */
  codeLines: Map<number, string>;
};
