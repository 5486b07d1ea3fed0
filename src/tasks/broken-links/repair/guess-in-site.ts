import { posix } from "node:path";
import { below, folderOf, isInside, isMarkdown, isRoute, withoutEnding, withoutExtension } from "../paths.js";
import type { Pointer } from "../readings/reading.js";
import type { SiteLookups } from "../readings/site-lookups.js";
import type { Project } from "../repository-facts.js";
import { editionOf } from "../sites/site-index.js";
import type { Allowance, Guess } from "./guess.js";
import { guessAmong, guessFile } from "./guess-path.js";
import { fold } from "./similar-names.js";
import { relativePath } from "./write-destination.js";

/** What a link with no page meant, among the site's own files in the page's language and version. */
export async function guessInSite(
  project: Project,
  lookups: SiteLookups,
  link: Pointer,
  missing: string,
  allowance: Allowance,
): Promise<Guess> {
  const { index, addresses, source } = lookups;
  const { path: written } = link.destination;
  const meant = (await lookups.findLoosely(written))?.path;
  // Many hosts find a page with or without `.html` or a final slash, so that alone is never changed.
  const isEnding = isRoute(written) && (await lookups.find(withoutEnding(written), lookups.waysFor(link.kind)));
  if (meant !== undefined) return { sure: isEnding ? undefined : meant, candidates: [meant] };
  const guess = isRoute(written) ? await guessRoute(lookups, link, allowance) : undefined;
  if (guess) return withDoubt(guess, project, lookups, missing);

  const accepts = (path: string): boolean => {
    const other = index.mounts.sourceOf(path);
    const isOriginal =
      source.mount.fallback !== undefined && other?.mount.folder === source.mount.fallback && !isMarkdown(path);
    if (other && editionOf(other) !== editionOf(source) && !isOriginal) return false;
    return (
      addresses.addressOf(path) !== undefined ||
      (!isMarkdown(path) && (other !== undefined || isInside(index.site.folder || "src", path)))
    );
  };
  const namesWith = (extension: string): ReturnType<typeof project.names.of> =>
    project.names.of(project.files, extension);
  const dead = { page: source.path, written, missing, allowance, accepts, namesWith };
  // A page may have become MDX, or stopped being so.
  const twin = missing.replace(/\.mdx?$/, (extension) => (extension === ".md" ? ".mdx" : ".md"));
  if (twin !== missing && accepts(twin)) return { sure: twin, candidates: [twin] };
  return withDoubt(await guessFile(dead), project, lookups, missing);
}

/** A plugin may find a file by its name alone, or make a page of the same name in a folder of its own. */
async function withDoubt(
  guess: Guess,
  { files }: Project,
  { index: { site } }: SiteLookups,
  missing: string,
): Promise<Guess> {
  const mayBeMade = (site.makesPages || site.makesNamedPages) && !(await files.exists(folderOf(missing)));
  return site.rewritesLinks || site.hidesAddresses || mayBeMade ? { candidates: guess.candidates } : guess;
}

async function guessRoute(lookups: SiteLookups, { destination, kind }: Pointer, allowance: Allowance): Promise<Guess> {
  const { index, addresses, source } = lookups;
  const { routes, pageAt } = await index.edition(editionOf(source));
  const ways = destination.helper ? (["baseAddress"] as const) : lookups.waysFor(kind);
  const [missing = ""] = ways.flatMap((way) => lookups.addressesFor(destination.path, way)).map(withoutEnding);
  const { sure, candidates } = guessAmong(routes, {
    page: withoutEnding(lookups.address),
    written: withoutEnding(destination.path),
    missing,
    allowance,
  });
  // The host may serve more than this site: `/blog/setup/` need not be a stale link to our `/guide/setup/`.
  const [first = ""] = missing.split("/");
  // On GitHub Pages, `/kettle/` may be the site of the repository of that name.
  const hasHostToItself = index.site.base !== undefined && !index.generator.sharesPagesWithGitHub;
  const isOurs =
    !destination.path.startsWith("/") ||
    addresses.hasFolder(first) ||
    (sure !== undefined &&
      (fold(sure) === fold(missing) || (hasHostToItself && fold(sure).endsWith(`/${fold(missing)}`))));
  return {
    sure: isOurs && sure !== undefined ? pageAt.get(sure) : undefined,
    candidates: candidates.flatMap((route) => pageAt.get(route) ?? []),
  };
}

/**
 * The first way of writing a path to the target that the site follows there, starting with the most like the link's.
 */
export async function pathInSite(
  lookups: SiteLookups,
  target: string,
  { destination: { path: like, helper }, kind }: Pointer,
  targetOf: (path: string) => Promise<string | undefined>,
): Promise<string | undefined> {
  const { index, source, folders } = lookups;
  const { site, generator } = index;
  const ways = lookups.waysFor(kind);
  const isFromTop = like.startsWith("/") || helper === "base";
  const inContent = below((index.mounts.sourceOf(target)?.mount ?? source.mount).folder, target);
  const beside = relativePath(folders[0] ?? "", target, like);
  const inSite = like.startsWith("@site/") ? [`@site/${below(site.folder, target)}`] : [];
  const isBare = ways[0] === "topAddress" || helper === "source";
  let files = [
    ...inSite,
    ...(isFromTop
      ? [`/${inContent}`, beside]
      : isBare
        ? [inContent, below(site.content[0]?.folder ?? "", target)]
        : [beside]),
  ];
  if (helper === "ref" && !isMarkdown(like))
    files = files.map((file) => withoutExtension(file).replace(/\/_?index$/, ""));

  const address = lookups.addresses.addressOf(target);
  const routes =
    address === undefined || address.includes("*")
      ? []
      : addressForms(lookups, withEndingOf(like, address), like, isFromTop, isBare);
  // MkDocs checks and rewrites only links to files, so it wants those. Elsewhere a route stays a route.
  const wantsFile = !isRoute(like)
    ? !isFromTop || isMarkdown(like)
    : (ways[0] === "file" && !generator.anyEnding && !isFromTop) || helper === "ref";
  for (const path of wantsFile && helper !== "base" ? [...files, ...routes] : [...routes, ...files])
    if ((await targetOf(path)) === target) return path;
  return undefined;
}

function withEndingOf(like: string, address: string): string {
  if (!isRoute(address) || address === "") return address;
  const bare = withoutEnding(address);
  if (like.endsWith("/")) return address.endsWith(".html") ? address : `${bare}/`;
  // With no slash, a folder's address would cost a redirect, or be taken for a page's.
  return isRoute(like) &&
    !like.endsWith(".html") &&
    (like.startsWith("/") || !address.endsWith("/")) &&
    address.endsWith(".html")
    ? bare
    : address;
}

function addressForms(
  { index, source, address: own }: SiteLookups,
  address: string,
  like: string,
  isFromTop: boolean,
  isBare: boolean,
): string[] {
  const { base = "/" } = index.site;
  const inLanguage =
    index.generator.basePerLanguage && source.language ? address.replace(`${source.language}/`, "") : address;
  if (isFromTop)
    return like.startsWith(base) ? [base + inLanguage, `/${inLanguage}`] : [`/${inLanguage}`, base + inLanguage];
  if (isBare) return [address];
  const folder = folderOf(own);
  // Going by the parent keeps the page's own name in the path, which a file's address needs.
  const parent = relativePath(folder, folderOf(address.replace(/\/$/, "")), like);
  const name = posix.basename(address) + (address.endsWith("/") ? "/" : "");
  if (address.endsWith("/") || address === "") return [`${relativePath(folder, address, like)}/`];
  return [parent === "." ? (like.startsWith("./") ? `./${name}` : name) : `${parent}/${name}`];
}
