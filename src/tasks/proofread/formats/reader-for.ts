import type { Layout } from "./layout.js";

export type ReadLayout = (text: string) => Layout;

export async function readerFor(path: string): Promise<ReadLayout> {
  if (/\.rst$/i.test(path)) return (await import("./restructured-text.js")).readRestructuredText;
  if (/\.(?:adoc|asciidoc)$/i.test(path)) return (await import("./asciidoc.js")).readAsciiDoc;
  const { readMarkdown } = await import("./markdown.js");
  return (text) => readMarkdown(text, /\.mdx$/i.test(path));
}
