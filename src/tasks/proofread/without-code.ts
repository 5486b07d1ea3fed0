import { readerFor } from "./formats/reader-for.js";
import { replaceLines, withPlainLineEnds } from "./lines.js";

/** The page with its plainly delimited blocks of code emptied. Every line keeps its number. */
export async function withoutCode(path: string, text: string): Promise<string> {
  const read = await readerFor(path);
  return replaceLines(text, read(withPlainLineEnds(text)).codeLines);
}
