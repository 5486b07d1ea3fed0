import { existsSync, readFileSync } from "node:fs";

/** The port defaults to 3000. */
export function previewSettings(file = "site.config.json") {
  const own = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  return { port: 4000, pages: "pages", ...own };
}
