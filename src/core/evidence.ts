/** What a judging read of other files: a digest for each evidence key. See `workspace/evidence.ts`. */
export type Evidence = Record<string, string>;
