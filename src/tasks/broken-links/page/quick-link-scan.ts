import { type LinkDestination, parseDestination } from "./destination.js";

const CODE = /^[ \t]*(`{3,}|~{3,})[\s\S]*?^[ \t]*\1|`[^`\n]*`/gm;
const DESTINATION = /(?:\]\(|^\[[^^\]\n][^\]\n]*\]:[ \t]*|\s(?:href|src|to)=["'])(?!https?:)([^\s()<>"']+)/gm;

/**
 * A text's destinations, found with no parser. That is ten times quicker, and near enough for counting over many pages.
 */
export function roughDestinations(text: string): LinkDestination[] {
  const written = new Set(Array.from(text.replace(CODE, "").matchAll(DESTINATION), ([, url = ""]) => url));
  return [...written].map((url) => parseDestination(url)).filter((destination) => typeof destination !== "string");
}
