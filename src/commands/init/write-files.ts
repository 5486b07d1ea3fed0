import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hasCode } from "../../core/errors.js";
import { STATE_FOLDER } from "../../core/paths.js";
import { decodeText } from "../../core/text.js";
import type { InitFile } from "../../report/init-text.js";

/** Creates a file, unless anything at all is at its path. */
export function createFile(top: string, path: string, text: string): InitFile {
  mkdirSync(dirname(join(top, path)), { recursive: true });
  try {
    writeFileSync(join(top, path), text, { flag: "wx" });
    return { path, action: "created" };
  } catch (error) {
    if (hasCode(error, "EEXIST")) return { path, action: "kept" };
    throw error;
  }
}

/** Has forges fold the state away in a pull request's diff, so that a reviewer sees the fixes. */
export function markGenerated(top: string): InitFile {
  const path = ".gitattributes";
  const rule = `**/${STATE_FOLDER}/** linguist-generated=true`;
  if (!existsSync(join(top, path))) return createFile(top, path, `${rule}\n`);
  const text = decodeText(readFileSync(join(top, path)), path);
  if (/^[^#\n]*\.ai-tasks\b.*linguist-generated/m.test(text)) return { path, action: "kept" };
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const separator = text === "" || text.endsWith("\n") ? "" : lineEnd;
  appendFileSync(join(top, path), `${separator}${rule}${lineEnd}`);
  return { path, action: "added to" };
}
