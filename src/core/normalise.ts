import { decodeHTML } from "entities/decode";
import { collapse, plainPunctuation } from "./text.js";

/** Decodes HTML entities, makes curly quotes, dashes and ellipses plain, collapses white space and trims. */
export function normalise(text: string): string {
  return collapse(plainPunctuation(decodeHTML(text)));
}
