import { posix } from "node:path";
import { folderOf, isInside, join, withoutExtension } from "../../paths.js";
import {
  type AddressSettings,
  asFolderAddress,
  dateParts,
  fillPattern,
  type Route,
  type Site,
  type Source,
} from "../site.js";

export function route(source: Source, { suffixes, placing }: Site): Route | undefined {
  const { name, mount, matter = {}, language = "" } = source;
  const isLeftOut = (matter.draft?.[0] === "true" && !placing.buildsDrafts) || matter.headless?.[0] === "true";
  if (isLeftOut) return undefined;
  // A page's own language, from its suffix, replaces its mount's.
  const mountPrefix =
    suffixes[mount.language ?? ""] ?? (mount.at.startsWith(`${mount.language}/`) ? `${mount.language}/` : "");
  const prefix = suffixes[language] ?? mountPrefix;
  const stem = mount.at.slice(mountPrefix.length) + withoutExtension(name);
  const path = stem.replace(/(?:^|\/)_?index$/, "");
  const [section = ""] = path.split("/");
  const isList = posix.basename(stem) === "_index" || stem === "index";
  const isFlat = !isList && (placing.flat || placing.flatSections?.includes(section));
  const ending = (address: string): string => {
    if (/\.html?$/.test(address)) return address;
    return isFlat ? `${address.replace(/\/$/, "")}.html` : asFolderAddress(address);
  };

  const [url] = matter.url ?? [];
  const usual = prefix + ending(cleaned(isList ? path : pagePath(path, source, placing), placing));
  const urlPrefix = url?.startsWith("/") ? "" : prefix;
  const address = url === undefined ? usual : urlPrefix + ending(url.replace(/^\//, ""));
  const aliases = (matter.aliases ?? []).flatMap((alias) => [
    alias,
    alias.startsWith("/") ? prefix + alias.slice(1) : join(folderOf(address.replace(/\/$/, "")), alias),
  ]);
  // Every folder at the top of the content has a page that lists it, with or without an `_index.md`.
  return { address, aliases: [...aliases, ...(path.includes("/") ? [prefix + cleaned(section, placing)] : [])] };
}

function pagePath(
  path: string,
  { matter = {}, language }: Source,
  { permalinks = [], datesInNames }: AddressSettings,
): string {
  const file = posix.basename(path);
  const [, dateInName, rest] = (datesInNames && /^(\d{4}-\d\d-\d\d)[-_](.+)$/.exec(file)) || [];
  const slug = matter.slug?.[0] ?? rest;
  const permalink = permalinks.findLast(
    ({ folder = "", language: only = language }) =>
      only === language && (folder === "/" ? !path.includes("/") : isInside(folder, path)),
  );
  if (!permalink) return slug === undefined ? path : join(folderOf(path), slug);
  const title = matter.title?.[0]?.replaceAll("/", "-");
  return fillPattern(permalink.pattern, {
    ...dateParts(matter.date?.[0] ?? dateInName),
    section: path.split("/")[0],
    sections: folderOf(path),
    title,
    slug: slug ?? title,
    filename: file,
    contentbasename: file,
    slugorfilename: slug ?? file,
    slugorcontentbasename: slug ?? file,
  });
}

function cleaned(path: string, { keepsCase, dropsAccents }: AddressSettings): string {
  const letters = dropsAccents ? path.normalize("NFD").replace(/\p{M}/gu, "") : path;
  const plain = letters.replace(/[^\p{L}\p{N}\p{M}\s._~+@#*/-]/gu, "").trim();
  const dashed = plain.replace(/\s*-\s*|\s+/g, "-");
  return keepsCase ? dashed : dashed.toLowerCase();
}
