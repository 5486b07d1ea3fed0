/** Offsets into a text; `end` is exclusive. */
export type Span = {
start: number;
end: number;
};
/** Every occurrence of a quote in a text. Any run of white space matches any other. */
export declare function findQuote(text: string, quote: string): Span[];
export declare function findOnce(text: string, quote: string | undefined): Span | undefined;
export declare function overlap(a: Span, b: Span): boolean;
export declare function lineAt(text: string, offset: number): number;
/** The text of a payload: every string in it. */
export declare function textOf(payload: unknown): string;
