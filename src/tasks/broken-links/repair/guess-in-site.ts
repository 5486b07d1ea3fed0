import { posix } from "node:path";
import { below, folderOf, isInside, isMarkdown, isRoute, withoutEnding, withoutExtension } from "../paths.js";
import type { BareLink } from "../readings/reading.js";
import type { SiteLookups } from "../readings/site-lookups.js";
import type { RepositoryFacts } from "../repository-facts.js";
import { editionOf } from "../sites/site-index.js";
import type { ComparisonBudget, Guess } from "./guess.js";
import { guessAmong, guessFile } from "./guess-path.js";
import { foldName, type PathsByName } from "./similar-names.js";
import { relativePath } from "./write-destination.js";

/** What a link with no page meant, among the site's own files in the page's language and version. */
export async function guessInSite(
  project: RepositoryFacts,
  lookups: SiteLookups,
  link: BareLink,
  missing: string,
  budget: ComparisonBudget,
): Promise<Guess> {
  const { index, addresses, source } = lookups;
  const { path: written } = link.destination;
  const meant = (await lookups.findLoosely(written))?.path;
  // Many hosts find a page with or without `.html` or a final slash, so that alone is never changed.
  const isEnding = isRoute(written) && (await lookups.find(withoutEnding(written), lookups.waysFor(link.kind)));
  if (meant !== undefined) return { sure: isEnding ? undefined : meant, candidates: [meant] };
  const guess = isRoute(written) ? await guessRoute(lookups, link, budget) : undefined;
  if (guess) return allowForPlugins(guess, project, lookups, missing);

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
  const namesWith = (extension: string): Promise<PathsByName> => project.names.of(project.files, extension);
  const dead = { page: source.path, written, missing, budget, accepts, namesWith };
  // A page may have become MDX, or stopped being so.
  const otherFormat = missing.replace(/\.mdx?$/, (extension) => (extension === ".md" ? ".mdx" : ".md"));
  if (otherFormat !== missing && accepts(otherFormat)) return { sure: otherFormat, candidates: [otherFormat] };
  return allowForPlugins(await guessFile(dead), project, lookups, missing);
}

/** A plugin may find a file by its name alone, or make a page of the same name in a folder of its own. */
async function allowForPlugins(
  guess: Guess,
  { files }: RepositoryFacts,
  { index: { site } }: SiteLookups,
  missing: string,
): Promise<Guess> {
  const mayBeMade = (site.makesPages || site.makesNamedPages) && !(await files.exists(folderOf(missing)));
  return site.rewritesLinks || site.hidesAddresses || mayBeMade ? { candidates: guess.candidates } : guess;
}

async function guessRoute(
  lookups: SiteLookups,
  { destination, kind }: BareLink,
  budget: ComparisonBudget,
): Promise<Guess> {
  const { index, addresses, source } = lookups;
  const { routes, pageAt } = await index.edition(editionOf(source));
  const ways = destination.helper ? (["baseAddress"] as const) : lookups.waysFor(kind);
  const [missing = ""] = ways.flatMap((way) => lookups.addressesFor(destination.path, way)).map(withoutEnding);
  const { sure, candidates } = guessAmong(routes, {
    page: withoutEnding(lookups.address),
    written: withoutEnding(destination.path),
    missing,
    budget,
  });
  // The host may serve more than this site: `/blog/setup/` need not be a stale link to our `/guide/setup/`.
  const [first = ""] = missing.split("/");
  // On GitHub Pages, `/kettle/` may be the site of the repository of that name.
  const hasHostToItself = index.site.base !== undefined && !index.generator.sharesPagesWithGitHub;
  const isOurs =
    !destination.path.startsWith("/") ||
    addresses.hasFolder(first) ||
    (sure !== undefined &&
      (foldName(sure) === foldName(missing) || (hasHostToItself && foldName(sure).endsWith(`/${foldName(missing)}`))));
  return {
    sure: isOurs && sure !== undefined ? pageAt.get(sure) : undefined,
    candidates: candidates.map((route) => pageAt.get(route)).filter((page) => page !== undefined),
  };
}

/**
 * The first way of writing a path to the target that the site follows there, starting with the most like the link's.
 */
export async function pathInSite(
  lookups: SiteLookups,
  target: string,
  { destination: { path: like, helper }, kind }: BareLink,
  targetOf: (path: string) => Promise<string | undefined>,
): Promise<string | undefined> {
  const { index, source, folders } = lookups;
  const { site, generator } = index;
  const ways = lookups.waysFor(kind);
  const isFromTop = like.startsWith("/") || helper === "base";
  const inContent = below((index.mounts.sourceOf(target)?.mount ?? source.mount).folder, target);
  const beside = relativePath(folders[0] ?? "", target, like);
  const fromMainContent = below(site.content[0]?.folder ?? "", target);
  const inSite = like.startsWith("@site/") ? [`@site/${below(site.folder, target)}`] : [];
  const isBare = ways[0] === "topAddress" || helper === "source";
  const relative = isBare ? [inContent, fromMainContent] : [beside];
  let files = [...inSite, ...(isFromTop ? [`/${inContent}`, beside] : relative)];
  if (helper === "ref" && !isMarkdown(like)) {
    files = files.map((file) => withoutExtension(file).replace(/\/_?index$/, ""));
  }

  const address = lookups.addresses.addressOf(target);
  const routes =
    address === undefined || address.includes("*")
      ? []
      : addressForms(lookups, withEndingOf(like, address), like, isFromTop, isBare);
  // MkDocs checks and rewrites only links to files, so it wants those. Elsewhere a route stays a route.
  const wantsFile = isRoute(like)
    ? (ways[0] === "file" && !generator.anyEnding && !isFromTop) || helper === "ref"
    : !isFromTop || isMarkdown(like);
  const spellings = wantsFile && helper !== "base" ? [...files, ...routes] : [...routes, ...files];
  for (const path of spellings) {
    if ((await targetOf(path)) === target) return path;
  }
  return undefined;
}

function withEndingOf(like: string, address: string): string {
  if (!isRoute(address) || address === "") return address;
  const bare = withoutEnding(address);
  if (like.endsWith("/")) return address.endsWith(".html") ? address : `${bare}/`;
  // With no slash, a folder's address would cost a redirect, or be taken for a page's.
  const linkHasNoEnding = isRoute(like) && !like.endsWith(".html");
  return linkHasNoEnding && address.endsWith(".html") ? bare : address;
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
  if (isFromTop) {
    return like.startsWith(base) ? [base + inLanguage, `/${inLanguage}`] : [`/${inLanguage}`, base + inLanguage];
  }
  if (isBare) return [address];
  const folder = folderOf(own);
  if (address.endsWith("/") || address === "") return [`${relativePath(folder, address, like)}/`];
  // Going by the parent keeps the page's own name in the path, which a file's address needs.
  const parent = relativePath(folder, folderOf(address), like);
  const name = posix.basename(address);
  return parent === "." && !like.startsWith("./") ? [name] : [`${parent}/${name}`];
}
