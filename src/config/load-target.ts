import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { isRecord } from "../core/is-record.js";
import { isHidden } from "../core/paths.js";
import { problemWithName } from "./check-names.js";
import { errorAt, errorIn, type Origin } from "./error-location.js";
import { importDefault } from "./import-code.js";
import { parseYaml } from "./parse-yaml.js";
import { inside, readText, shown, statOf } from "./read-files.js";
import { anyText, parse, section, text } from "./value-schemas.js";

export type LoadedTarget = {
  name: string;
  origin: Origin;
  slug?: string;
  /** As written, and not yet checked: it need only exist in a checkout where the target runs. */
  root: string;
  /** Unchecked, so that a broken entry fails its own instance alone. */
  entries: Map<string, unknown>;
};

/** Entries by name. A name alone, or a list of them, has no settings. */
const entries = z.preprocess(
  (value) => {
    const items = [value ?? []].flat();
    return items.flatMap((item) => (isRecord(item) ? Object.entries(item) : [[item, null]]));
  },
  z
    .array(z.tuple([anyText, z.unknown()]))
    .min(1, 'is missing or empty. List what runs here, as "tasks: { broken-links: {} }".')
    .refine((pairs) => new Map(pairs).size === pairs.length, "names an instance twice. Keep one."),
);

const targetSchema = section({
  slug: text.regex(/^[^\s/:]+(?:\/[^\s/:]+)+$/, "must be the repository's owner/name, such as acme/site.").optional(),
  root: anyText.trim().optional(),
  tasks: entries,
});

export async function loadTarget(top: string, name: string, files: string[]): Promise<LoadedTarget> {
  const [path = "", second] = files;
  const file = shown(top, path);
  if (second) throw errorAt(file, undefined, `${shown(top, second)} defines the same target. Keep one of the two.`);
  const problem = problemWithName(name);
  if (problem) throw errorAt(file, undefined, problem);

  const { data, origin } = /\.ya?ml(?:\.txt)?$/i.test(path)
    ? parseYaml(readText(top, path), file)
    : { data: await importDefault(top, path, "defineTarget"), origin: { file } };
  const { slug, root = ".", tasks } = parse(targetSchema, data, origin);
  return { name, origin, slug: slug?.replace(/\.git$/, ""), root, entries: new Map(tasks) };
}

/** The root as git knows it: from the top, through no link, and "" for the top itself. */
export function resolveRoot(top: string, { root, origin }: LoadedTarget): string {
  const refuse = (fault: string): Error =>
    errorIn(
      origin,
      ["root"],
      `The root ${root} ${fault}. Give a directory from the repository's top, or "." for the top.`,
    );
  const written = root.replaceAll("\\", "/");
  if (/^(?:\/|[a-z]:\/)/i.test(written)) throw refuse("is absolute");
  const path = resolve(top, written);
  if (inside(top, path) === undefined) throw refuse("is outside the repository");
  const stats = statOf(path);
  if (!stats?.isDirectory()) throw refuse(stats ? "is not a directory" : "does not exist");
  const real = inside(top, realpathSync.native(path));
  if (real === undefined) throw refuse("is a link that leads outside the repository");
  if (isHidden(real)) throw refuse("is hidden from tasks");
  return real;
}
