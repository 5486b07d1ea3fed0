import type { Files } from "../../../index.js";
import { cached } from "../cached.js";
import { groupBy } from "../group-by.js";
import { textIfAny } from "../page/pages.js";
import { ownIdsIn } from "./anchors.js";
import { looseKey } from "./slugs.js";

const HEADING = /^[ \t>]*#{1,6}[ \t]*(.+)|^(\S.*)\r?\n(?:===|---)|\s(?:id|name)=["']([^"']+)/gm;

/** What a text's anchors may be, give or take punctuation. It is found with no parser, so it is quick and too wide. */
export function headingKeysIn(text: string): Set<string> {
  const headings = Array.from(text.matchAll(HEADING), (match) => match.slice(1).find(Boolean) ?? "");
  const shown = headings.map((heading) => heading.replace(/\]\([^)]*\)|<[^<>]*>|\{[^{}]*\}\s*$/g, ""));
  return new Set([...headings, ...shown, ...ownIdsIn(headings.join("\n"))].map(looseKey));
}

/** Finds the pages that may have an anchor, among many, without parsing them. */
export class HeadingIndex {
  private readonly keysOf = cached(async (path: string) => headingKeysIn((await textIfAny(this.files, path)) ?? ""));
  private readonly among = cached(async (pages: readonly string[]) => {
    const keys = new Map(await Promise.all(pages.map(async (path) => [path, await this.keysOf(path)] as const)));
    return groupBy(pages, (path) => keys.get(path) ?? []);
  });

  constructor(private readonly files: Files) {}

  /** The index is cached by the identity of `pages`, so pass the same array each time. */
  async holdersOf(fragment: string, pages: readonly string[]): Promise<string[]> {
    return (await this.among(pages)).get(looseKey(fragment)) ?? [];
  }
}
