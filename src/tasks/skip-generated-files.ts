import { type FilePayload, type Files, type FileUnit, SkipUnit } from "../index.js";
import { isProse } from "./file-kinds.js";
import { readUnit } from "./read-unit.js";

const HEADER_LENGTH = 1000;
const CODE_COMMENT = /^\s*(?:\/\/|\/?\*|#|""").*/gm;
const PROSE_COMMENT = /<!--[\s\S]*?(?:-->|$)|\{\/\*.*|(?:^|\n)(?:\.\. |\/\/).*/g;
const GENERATED = /@generated|\bdo not (?:edit|modify)\b|\bthis (?:file|page|code) (?:is|was) (?:auto\S* ?)?generated/i;

/** The default payload, for a file that a person wrote. A fix to a generated one would be lost at the next build. */
export async function handWrittenPayload({ repo, unit }: { repo: Files; unit: FileUnit }): Promise<FilePayload> {
  const content = await readUnit(repo, unit.path);
  if (content.trim() === "") throw new SkipUnit("it is empty");
  if (saysItIsGenerated(unit.path, content)) throw new SkipUnit("it says that it is generated");
  return { path: unit.path, content };
}

export function saysItIsGenerated(path: string, content: string): boolean {
  const comments = content.slice(0, HEADER_LENGTH).match(isProse(path) ? PROSE_COMMENT : CODE_COMMENT) ?? [];
  return comments.some((comment) => GENERATED.test(comment));
}
