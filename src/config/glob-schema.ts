import { shorten } from "../core/text.js";
import { text } from "./value-schemas.js";

const LONGEST_GLOB = 4096;

export const glob = text
  .overwrite((pattern) => pattern.replace(/\$(?:unit\b|\{unit\})/gi, "$$UNIT"))
  .check((context) => {
    const problem = problemWithGlob(context.value.replace(/^!/, ""));
    if (!problem) return;
    const message = `has ${shorten(context.value, 200)}, ${problem}`;
    context.issues.push({ code: "custom", input: context.value, message });
  });

/** Continues the sentence "<setting> has <glob>, …". */
function problemWithGlob(pattern: string): string | undefined {
  if (pattern.length > LONGEST_GLOB) return `which is over ${LONGEST_GLOB} characters. Write a list of shorter globs.`;
  if (/^(?:\/|~\/|[a-z]:[\\/])/i.test(pattern)) {
    return "which is absolute. Write it from the target's root, as docs/**.";
  }
  if (/(?:^|[/{,])\.\.(?:$|[/},])/.test(pattern)) {
    return 'but a glob cannot hold "..". Write it from the target\'s root, or move that root up.';
  }
  if (/\\[\w*.]/.test(pattern)) return "but a backslash escapes in a glob. Write / between folders.";
  if (/^\.\/*$/.test(pattern)) return "which matches no file. Write ** for every file.";
  if (/^[“”‘’„]|[“”‘’]$/.test(pattern)) return 'but YAML takes curly quotes for letters. Type plain ones: "docs/**".';
  const unescaped = pattern.replace(/\\./g, "");
  for (const [open = "", close = ""] of ["{}", "[]"]) {
    if (unescaped.split(open).length !== unescaped.split(close).length) {
      return `whose ${open} and ${close} do not pair up. To match one in a name, put a backslash before it.`;
    }
  }
  if (/, |,[^/]*\*|\n/.test(pattern.replace(/\{.*\}/g, ""))) {
    return "which looks like several globs. Write a list: [a, b].";
  }
  return undefined;
}
