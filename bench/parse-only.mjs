// The least that a link checker on markdown-it must do: read the pages that are named on its input, and parse them.
import { readFileSync } from "node:fs";
import MarkdownIt from "markdown-it";

const parser = new MarkdownIt({ html: true });
let tokens = 0;
for (const page of readFileSync(0, "utf8").split("\n")) tokens += parser.parse(readFileSync(page, "utf8"), {}).length;
console.log(tokens);
