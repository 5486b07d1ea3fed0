import { slugify as vitePressSlug } from "@mdit-vue/shared";
import { slug as gitHubSlug } from "github-slugger";

const withoutMarks = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "");
const ascii = (text: string): string => text.normalize("NFKD").replace(/[^\p{ASCII}]/gu, "");
const wordsAndDashes = (text: string): string => text.replace(/[^\p{L}\p{N}_\s-]/gu, "");
const python = (text: string): string =>
  wordsAndDashes(text)
    .trim()
    .toLowerCase()
    .replace(/[-\s]+/g, "-");
const dashed = (text: string): string => wordsAndDashes(text).replace(/\s/g, "-");

/**
 * From a heading's text to its anchor. GitHub's and VitePress's come from the libraries that Docusaurus, Starlight and
 * VitePress use. The other generators are not written in JavaScript, or publish no such function.
 */
export const SLUGS = {
  github: (text: string) => gitHubSlug(text),
  githubKeepingCase: (text: string) => gitHubSlug(text, true),
  /** Astro dropped a final dash until version 6. */
  githubWithNoFinalDash: (text: string) => gitHubSlug(text).replace(/-$/, ""),
  vitepress: (text: string) => vitePressSlug(text),
  python: (text: string) => python(ascii(text)),
  pythonUnicode: python,
  pymdownx: (text: string) => dashed(text.normalize("NFC").trim().toLowerCase()),
  pymdownxKeepingCase: (text: string) => dashed(text.normalize("NFC").trim()),
  hugo: (text: string) => dashed(text.toLowerCase()) || "heading",
  hugoAscii: (text: string) => dashed(ascii(text).toLowerCase()) || "heading",
  blackfriday: (text: string) => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-"),
  kramdown: (text: string) =>
    text
      .replace(/^[^a-z]+|[^a-z\d -]/gi, "")
      .replaceAll(" ", "-")
      .toLowerCase() || "section",
  mdbook: (text: string) => dashed(text.toLowerCase()),
  /** Before version 0.5. */
  mdbookLoweringAscii: (text: string) => dashed(lowerAscii(text)),
  docsify: docsify,
  /** Version 4 began with the heading's HTML, kept emoji, and made one dash of several. */
  docsify4: (text: string) =>
    docsify(
      text.replace(/['&"]/g, (mark) => ({ "'": "39", "&": "amp" })[mark] ?? "quot"),
      true,
    ).replace(/-+/g, "-"),
} satisfies Record<string, (text: string) => string>;

export type SlugName = keyof typeof SLUGS;

function lowerAscii(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

function docsify(text: string, keepsEmoji = false): string {
  const plain = keepsEmoji ? text : text.replace(/\p{Extended_Pictographic}|\uFE0F/gu, "");
  return lowerAscii(plain)
    .replace(/[\u2000-\u206F\u2E00-\u2E7F]|(?![\w\s-])\p{ASCII}/gu, "")
    .replace(/\s/g, "-")
    .replace(/^\d/, "_$&");
}

/** What the slugs of one heading share, whoever makes them: its letters and digits. */
export function looseKey(text: string): string {
  return withoutMarks(text)
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();
}
