import type { ThinkingLevel } from "../../index.js";

/** What the tags in square brackets at the end of an item say. */
export type Tags = {
  areas: string[];
  /** Ids as they were typed, or "*". */
  after: string[];
  check?: boolean;
  big?: boolean;
  files?: number;
  lines?: number;
  minutes?: number;
  model?: string;
  thinking?: ThinkingLevel;
  /** The task writes this one: the item was split already, or is a part of one that was. */
  split?: boolean;
  /** The task writes this one: how often a check has had its gaps turned into items since it last passed. */
  rounds?: number;
};

const THINKING_LEVELS: ThinkingLevel[] = ["off", "minimal", "low", "medium", "high", "xhigh"];
const TAG_NAMES = ["areas", "after", "check", "big", "files", "lines", "min", "model", "thinking", "split", "rounds"];

// Code, escapes and links are text. An area may hold brackets of its own, as app/[id] does.
const BRACKETS = /(`+).*?\1|\\.|(?<![\w/])\[((?:[^[\]]|\[[^[\]]*\])*)\](?![(\w/])/gs;

/** Calls `replace` for each tag in a text, with its name in lower case and what follows the name. */
export function replaceTags(text: string, replace: (name: string, value: string, whole: string) => string): string {
  return text.replace(BRACKETS, (whole, _ticks, inside: string | undefined) => {
    const [, word = "", separator, value = ""] = /^\s*([a-z]+)\s*([:=])?\s*(.*?)\s*$/is.exec(inside ?? "") ?? [];
    const name = word.toLowerCase().replace(/^area$/, "areas");
    return looksLikeTag(name, separator !== undefined, value) ? replace(name, value, whole) : whole;
  });
}

/** A misspelt tag counts, so that it is reported. A misspelt `after` that passed for text would start an item early. */
function looksLikeTag(name: string, hasSeparator: boolean, value: string): boolean {
  if (TAG_NAMES.includes(name)) return hasSeparator || value === "" || name === "after" || name === "areas";
  // Neither a drive letter nor a URL's scheme is a tag's name.
  if (hasSeparator) return name.length > 1 && !value.startsWith("//");
  const letters = (word: string): string => [...word].sort().join("");
  return value === "" && TAG_NAMES.some((known) => letters(known) === letters(name) || `${known}s` === name);
}

/** Splits an item into its words and its tags. Throws a message for a tag that cannot be read. */
export function parseTags(item: string): { text: string; tags: Tags } {
  const tags: Tags = { areas: [], after: [] };
  const text = replaceTags(item, (name, value, whole) => {
    addTag(tags, name, value, whole);
    return "";
  });
  return { text: text.replace(/\s+/g, " ").trim(), tags };
}

function addTag(tags: Tags, name: string, value: string, whole: string): void {
  if (name === "areas") {
    // A comma between braces belongs to a glob.
    tags.areas.push(...splitList(value, /[,;](?![^{]*\})/));
  } else if (name === "after") {
    const ids = splitList(value, /[,;\s]+/).filter((word) => word !== "and");
    // Markdown formatters write "*" as "\*".
    tags.after.push(...ids.map((id) => id.replace(/^\\/, "")));
  } else if (name === "model" && value) {
    tags.model = value;
  } else if (name === "thinking") {
    tags.thinking = THINKING_LEVELS.find((level) => level === value.toLowerCase());
    if (!tags.thinking) throw new Error(`${whole} names no level. Write one of ${THINKING_LEVELS.join(", ")}.`);
  } else if ((name === "check" || name === "big" || name === "split") && value === "") {
    tags[name] = true;
  } else {
    Object.assign(tags, parseNumbers(whole));
  }
}

/** The entries of a list, without any quotes around them. */
function splitList(list: string, separator: RegExp): string[] {
  return list
    .split(separator)
    .map((entry) => entry.trim().replace(/^[`"']|[`"']$/g, ""))
    .filter(Boolean);
}

/** Reads a tag such as `[files=15 lines=500]`. Whatever is no other tag ends up here, and is refused. */
function parseNumbers(tag: string): Partial<Tags> {
  const numbers: Partial<Tags> = {};
  const rest = tag
    .slice(1, -1)
    .replace(/\b(files|lines|min|rounds)\s*[:=]\s*([1-9]\d*)\b/gi, (_whole, name: string, value: string) => {
      Object.assign(numbers, { [name.toLowerCase().replace("min", "minutes")]: Number(value) });
      return "";
    });
  if (/^[\s,;]*$/.test(rest)) return numbers;
  throw new Error(
    `${tag} is not a tag. The tags are [areas: …], [after: …], [check], [big], [files=15 lines=500 min=60], [model: …] and [thinking: …]. If it is text, put it in backticks.`,
  );
}
