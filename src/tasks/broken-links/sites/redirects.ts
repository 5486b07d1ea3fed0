import type { Files } from "../../../index.js";
import { textIfAny } from "../page/pages.js";
import { join } from "../paths.js";
import { Config, UnreadableConfig } from "./config.js";
import { readConfig } from "./read-config.js";
import type { Site } from "./site.js";

/** The files in which Netlify, Cloudflare, Vercel and Firebase are told of redirects, whether they exist or not. */
export function redirectFiles({ folder, statics, content }: Site): string[] {
  const beside = [...new Set([folder, ""])];
  const published = [...new Set([...beside, ...[...statics, ...content.slice(0, 1)].map((mount) => mount.folder)])];
  return [
    ...published.map((directory) => join(directory, "_redirects")),
    join(folder, "layouts/index.redirects"),
    ...beside.flatMap((directory) =>
      ["netlify.toml", "vercel.json", "firebase.json"].map((name) => join(directory, name)),
    ),
  ];
}

/** Globs of the paths that the site's host answers itself, with no leading slash. */
export async function hostRedirects(files: Files, site: Site): Promise<string[]> {
  const sources = await Promise.all(
    redirectFiles(site).map((path) => (path.endsWith("redirects") ? fromLines(files, path) : fromConfig(files, path))),
  );
  return (
    sources
      .flat()
      .filter((source) => source.startsWith("/"))
      .map((source) =>
        source
          .slice(1)
          .replace(/:\w+(?:\(\.[*+]\)|[*+])|\(\.[*+]\)|\*+/g, "**")
          .replace(/:\w+/g, "*"),
      )
      // A rule for every path is the host's "not found" page.
      .filter((glob) => !/^\*\*\/?$/.test(glob))
  );
}

async function fromLines(files: Files, path: string): Promise<string[]> {
  const lines = ((await textIfAny(files, path)) ?? "").split("\n");
  return lines.filter((line) => !/\s404\b/.test(line)).map((line) => line.trim().split(/\s/)[0] ?? "");
}

async function fromConfig(files: Files, path: string): Promise<string[]> {
  const config = await readConfig(files, path).catch((error: unknown) => {
    if (error instanceof UnreadableConfig) return new Config(undefined);
    throw error;
  });
  return [config, ...config.at("hosting").items()]
    .flatMap((each) => [...each.at("redirects").items(), ...each.at("rewrites").items()])
    .filter((rule) => rule.at("status").value !== 404)
    .flatMap((rule) => rule.either("from", "source").texts());
}
