/** Offsets into a text; `end` is exclusive. */
export type Span = {
start: number;
end: number;
};
/** Every occurrence of a quote in a text. Any run of white space matches any other, and a mask its credential. */
export declare function findQuote(text: string, quote: string): Span[];
export declare function findOnce(text: string, quote: string | undefined): Span | undefined;
export declare function overlap(a: Span, b: Span): boolean;
export declare function lineAt(text: string, offset: number): number;
/** The text of a payload: every string in it. */
export declare function textOf(payload: unknown): string;
/**
* The occurrences that a quote most plainly means. Exact ones come before those with other white space, and those before
* ones with other quotation marks or dashes. Among each of these, whole words come before parts of words.
* Only those count that `counts` allows.
*/
export declare function locateQuote(text: string, stored: string, counts?: (span: Span) => boolean): Span[];
export declare function isWholeWords(text: string, { start, end }: Span): boolean;
