/** Questions that a hook put to a snapshot, each with a digest of the answer. */
export type Evidence = Record<string, string>;
