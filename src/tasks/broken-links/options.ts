import picomatch from "picomatch";
import { type Repo, z } from "../../index.js";
import { checkOptions } from "../check-options.js";
import { type LinkDestination, resolvePath } from "./page/destination.js";
import { climbsOut, join } from "./paths.js";
import { GENERATORS, type GeneratorName } from "./sites/generators/table.js";

/** What a maintainer says of a folder. With no generator, it is a site whose rules we do not know. */
export type DeclaredSite = { folder: string; generator?: GeneratorName | "github"; base?: string; statics: string[] };

export type Options = { sites: DeclaredSite[]; isIgnored(page: string, destination: LinkDestination): boolean };

const NAMES = [...(Object.keys(GENERATORS) as GeneratorName[]), "github"] as const;

const texts = z.union(
  [
    z
      .string()
      .min(1)
      .transform((one) => [one]),
    z.array(z.string().min(1)),
  ],
  "a list of globs",
);
const SITE = `a list of { folder, generator, base, static }, where generator is one of ${NAMES.join(", ")}`;
const site = z.strictObject(
  {
    folder: z.string(SITE),
    generator: z.string(SITE).toLowerCase().pipe(z.enum(NAMES, SITE)).optional(),
    base: z.string(SITE).optional(),
    static: z.union([z.string(), z.array(z.string())], SITE).optional(),
  },
  SITE,
);
const sites = z.preprocess((value) => [value].flat(), z.array(site));

export async function readOptions(given: Record<string, unknown>, repo: Repo): Promise<Options> {
  checkOptions(given, { ignore: texts, sites });
  const folderAt = async (written: string): Promise<string> => {
    const folder = join(repo.root, written.replaceAll("\\", "/"));
    if (!climbsOut(folder) && (await repo.top.kind(folder)) === "directory") return folder;
    throw new Error(`The option "sites" names ${written}, but there is no such folder.`);
  };
  const declared = sites.parse(given.sites ?? []).map(async (each) => ({
    folder: await folderAt(each.folder),
    generator: each.generator,
    base: each.base?.replace(/^https?:\/\/[^/]+/, ""),
    statics: await Promise.all([each.static ?? []].flat().map(folderAt)),
  }));
  return { sites: await Promise.all(declared), isIgnored: ignoreTest(texts.parse(given.ignore ?? [])) };
}

/** A glob may match a destination as it is written or from the top of the repository, with its anchor or without. */
function ignoreTest(globs: string[]): Options["isIgnored"] {
  if (globs.length === 0) return () => false;
  const matches = picomatch(
    globs.map((glob) => glob.replace(/(?<=.)\/$/, "/**")),
    { dot: true, windows: false, nonegate: true },
  );
  return (page, { path, fragment }) => {
    const fromTop = resolvePath(page, path);
    const forms = [
      path,
      path.replace(/^(?:\.\.?\/)+/, ""),
      path.replace(/\/$/, ""),
      ...(path ? [fromTop, `/${fromTop}`] : []),
    ];
    if (fragment !== "" && matches(`#${fragment}`)) return true;
    return forms.some((form) => matches(form) || (fragment !== "" && matches(`${form}#${fragment}`)));
  };
}
