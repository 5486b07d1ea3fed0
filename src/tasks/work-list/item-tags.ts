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
  /** Written by us: the item was split already, or is a part of one that was. */
  split?: boolean;
  /** Written by us: how often a check has had its gaps turned into items since it last passed. */
  rounds?: number;
};

const THINKING: ThinkingLevel[] = ["off", "minimal", "low", "medium", "high", "xhigh"];
const NAMES = ["areas", "after", "check", "big", "files", "lines", "min", "model", "thinking", "split", "rounds"];

// Code, escapes and links are text. An area may hold brackets of its own, as app/[id] does.
const BRACKETS = /(`+).*?\1|\\.|(?<![\w/])\[((?:[^[\]]|\[[^[\]]*\])*)\](?![(\w/])/gs;

/** Calls `replace` for each tag in a text, with its name in lower case and what follows the name. */
export function replaceTags(text: string, replace: (name: string, value: string, whole: string) => string): string {
  return text.replace(BRACKETS, (whole, _ticks, inside: string | undefined) => {
    const [, word = "", mark, value = ""] = /^\s*([a-z]+)\s*([:=])?\s*(.*?)\s*$/is.exec(inside ?? "") ?? [];
    const name = word.toLowerCase().replace(/^area$/, "areas");
    const isTag = NAMES.includes(name)
      ? mark || value === "" || name === "after" || name === "areas"
      : isSlip(name, mark, value);
    return isTag ? replace(name, value, whole) : whole;
  });
}

/** A misspelt `after` must not pass for text, and let the item start too early. */
function isSlip(name: string, mark: string | undefined, value: string): boolean {
  const sorted = (word: string): string => [...word].sort().join("");
  return mark
    ? name.length > 1 && !value.startsWith("//")
    : value === "" && NAMES.some((each) => sorted(each) === sorted(name) || `${each}s` === name);
}

/** Splits an item into its words and its tags. Throws a message for a tag that cannot be read. */
export function parseTags(item: string): { text: string; tags: Tags } {
  const tags: Tags = { areas: [], after: [] };
  const text = replaceTags(item, (name, value, whole) => {
    const list = (separator: RegExp): string[] =>
      value
        .split(separator)
        .map((word) => word.trim().replace(/^[`"']|[`"']$/g, ""))
        .filter(Boolean);
    if (name === "areas") tags.areas.push(...list(/[,;](?![^{]*\})/));
    else if (name === "after")
      tags.after.push(
        ...list(/[,;\s]+/)
          .filter((word) => word !== "and")
          .map((word) => word.replace(/^\\/, "")),
      );
    else if (name === "model" && value) tags.model = value;
    else if (name === "thinking") {
      tags.thinking = THINKING.find((level) => level === value.toLowerCase());
      if (!tags.thinking) throw new Error(`${whole} names no level. Write one of ${THINKING.join(", ")}.`);
    } else if ((name === "check" || name === "big" || name === "split") && value === "") tags[name] = true;
    else Object.assign(tags, parseNumbers(whole));
    return "";
  });
  return { text: text.replace(/\s+/g, " ").trim(), tags };
}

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
