import type { Tags } from "./item-tags.js";

export type Size = { files: number; lines: number };

const DEFAULT: Size = { files: 5, lines: 150 };
const BIG: Size = { files: 15, lines: 600 };
const RAISED_LEVELS = [BIG, { files: 40, lines: 1500 }, { files: 200, lines: 5000 }];

export function limitsOf({ big, files, lines }: Tags): Size {
  const level = big ? BIG : DEFAULT;
  return { files: files ?? level.files, lines: lines ?? level.lines };
}

export function wasRaised({ big, files, lines }: Tags): boolean {
  return Boolean(big ?? files ?? lines);
}

/** The first level that holds what is needed and is more than the item has. Undefined if there is none. */
export function levelFor(current: Size, needs: Size): Size | undefined {
  const level = RAISED_LEVELS.find(
    ({ files, lines }) =>
      files >= needs.files && lines >= needs.lines && (files > current.files || lines > current.lines),
  );
  return level && { files: Math.max(level.files, current.files), lines: Math.max(level.lines, current.lines) };
}

/** What an agent's last message says, where it made no change on purpose. Models put such words in bold or in code. */
export function readRefusal(text: string): string | undefined {
  const [, word, rest = ""] = /^[\s>*_`#-]*(NEEDS|BLOCKED)[*_`]*\s*:[*_`]*(.*)/ms.exec(text) ?? [];
  const said = `${word}: ${rest.replace(/\s+/g, " ").replace(/^[\s*_]+|[\s*_]+$/g, "")}`;
  return word === "BLOCKED" || needsIn(said) ? said : undefined;
}

/** The size that a refusal such as "NEEDS: 20 files, 900 lines" asks for. */
export function needsIn(refusal: string): Size | undefined {
  if (!refusal.startsWith("NEEDS:")) return undefined;
  const count = (noun: string): number => {
    const [, digits = "0"] = new RegExp(`(\\d[\\d,]*)\\+?\\s*(?:\\w+ )?${noun}`, "i").exec(refusal) ?? [];
    return Number(digits.replaceAll(",", ""));
  };
  const needs = { files: count("file"), lines: count("line") };
  return needs.files + needs.lines > 0 ? needs : undefined;
}
