import { posix } from "node:path";
import type { Files } from "../../../index.js";
import { resolvePath } from "../page/destination.js";
import {
  below,
  climbsOut,
  folderOf,
  foldersAbove,
  isInside,
  isMarkdown,
  isRoute,
  withoutEnding,
  withoutExtension,
} from "../paths.js";
import { type Lookup, SITE_ALIAS } from "../sites/site.js";
import { basesOf } from "../sites/site-index.js";
import type { Unchecked } from "../unchecked-reasons.js";
import { type BareLink, isBehindLinkOrSubmodule, type PageContext } from "./reading.js";
import type { SiteLookups } from "./site-lookups.js";

/** Pages that the larger site around a manual usually has. A link to one is not a link that forgot the base. */
const PAGE_OF_HOST =
  /^\/(?:(?:about|blog|careers|changelog|community|contact|docs|downloads?|faq|features|legal|login|news|pricing|privacy|security|signup|support|terms)\/?)?$/;

/** A path that leads to nothing that we see the site serve. */
type Miss = {
  path: string;
  ways: readonly Lookup[];
  /** The addresses that it may stand for, and the source files that would be served there. */
  wanted: string[];
  sources: string[];
  missing: string;
  /** It is a wrong spelling of something that the site does serve. */
  isNearMiss: boolean;
  /** It names a file of the repository, as a link on GitHub would. */
  isInRepository: boolean;
};

/** Why such a link may work all the same, if it may. `missing` is the source file that it asks for. */
export async function whyItMayWork(
  context: PageContext,
  lookups: SiteLookups,
  { destination: { path } }: BareLink,
  ways: readonly Lookup[],
  isNearMiss: boolean,
): Promise<{ why?: Unchecked; missing: string }> {
  const wanted = ways.flatMap((way) => lookups.addressesFor(path, way));
  const asFiles = (["file", "contentFile"] as const).flatMap((way) => lookups.filesFor(path, way));
  const sources = [...(isRoute(path) ? [] : asFiles), ...wanted.flatMap((address) => lookups.sourcesAt(address))];
  const onGitHub = resolvePath(lookups.source.path, path);
  const isInRepository = !path.startsWith("/") && (await context.files.exists(onGitHub));
  const miss: Miss = { path, ways, wanted, sources, missing: sources[0] ?? onGitHub, isNearMiss, isInRepository };
  return { why: await doubtAbout(context, lookups, miss), missing: miss.missing };
}

async function doubtAbout(context: PageContext, lookups: SiteLookups, miss: Miss): Promise<Unchecked | undefined> {
  const { path, wanted } = miss;
  const isFromTop = path.startsWith("/");
  if (SITE_ALIAS.test(path) && !path.startsWith("@site/")) return "template";
  // A hook may give a bare word a meaning of its own, such as a term in a glossary.
  if (lookups.index.site.rewritesLinks && /^\w+$/.test(path)) return "rewritten";
  // We do not know the page's own address, at which the path starts.
  if (!isFromTop && !isMarkdown(path) && lookups.address.includes("*")) return "madePage";
  if ([...wanted, ...(isFromTop ? [path.slice(1)] : [])].some(lookups.addresses.mayRedirect)) return "redirected";
  if (await mayLeaveSite(context, lookups, miss)) return "outside";
  if (isRoute(path) && (await mayHaveAddressesWrong(lookups, path))) return "unknownSite";
  return (await mayBeBuilt(context, lookups, miss)) ? "madePage" : undefined;
}

async function mayLeaveSite({ project }: PageContext, lookups: SiteLookups, miss: Miss): Promise<boolean> {
  const { path, wanted, ways, isNearMiss } = miss;
  const { index, source } = lookups;
  if (path.startsWith("/")) {
    const isBeyondBase = wanted.length === 0 && (!isNearMiss || PAGE_OF_HOST.test(path));
    return isBeyondBase || mayHaveOtherBase(lookups, path, ways, isNearMiss);
  }
  const climbs = index.site.base === undefined && climbsOut(posix.join(posix.dirname(`${lookups.address}.`), path));
  if (isNearMiss || (wanted.length > 0 && !climbs)) return false;
  // One site's Markdown may well be another's page, on the same host.
  if (miss.isInRepository) return project.sitesOf(resolvePath(source.path, path)).some((other) => other !== index);
  return !isMarkdown(path);
}

/** Whether we may be wrong about where the site serves its pages. */
async function mayHaveAddressesWrong({ index, addresses }: SiteLookups, route: string): Promise<boolean> {
  const hasNamesake = addresses.pagesNamed(posix.basename(withoutEnding(route))).length > 0;
  return (addresses.hidesAddresses && hasNamesake) || (route.startsWith("/") && index.isMisread());
}

async function mayBeBuilt({ files, project }: PageContext, lookups: SiteLookups, miss: Miss): Promise<boolean> {
  const { path, missing } = miss;
  const { index, addresses } = lookups;
  const isMadeAddress = miss.wanted.some(addresses.mayBeMade);
  if (isRoute(path) && isMadeAddress) return true;
  if (miss.isNearMiss) return false;
  for (const file of miss.sources) {
    if (
      index.isUnwritten(file) ||
      (await project.isIgnored(files, file)) ||
      (await isBehindLinkOrSubmodule(files, file))
    ) {
      return true;
    }
  }
  if (miss.isInRepository) return false;
  if (!isMarkdown(path) || index.generator.sourceAddresses) {
    return isMadeAddress || mayBeFromPlugin(files, lookups, missing);
  }
  // A link to a source file is rarely to one that a plugin makes, unless its whole folder is.
  return !(await files.exists(folderOf(missing))) && mayBeFromPlugin(files, lookups, missing);
}

/**
 * A plugin's pages lie at the top or in a folder of their own. So a missing file is none of them if its folder holds
 * what people wrote, or if the nearest folder that does holds a page of its name.
 */
async function mayBeFromPlugin(files: Files, { index, addresses }: SiteLookups, missing: string): Promise<boolean> {
  const { makesPages, makesNamedPages } = index.site;
  if (!(makesPages || makesNamedPages) || climbsOut(missing)) return false;
  const top = index.mounts.sourceOf(missing)?.mount.folder;
  for (const folder of foldersAbove(missing)) {
    if (folder !== top && !(await files.exists(folder))) continue;
    if (folder !== top && folder === folderOf(missing)) return false;
    if (await index.isNameOfPlugin(withoutExtension(below(folder, missing).split("/")[0] ?? ""))) return true;
    return (
      makesPages &&
      (folder === top || !addresses.pagesNamed(posix.parse(missing).name).some(({ path }) => isInside(folder, path)))
    );
  }
  return false;
}

/** Whether a path from the host's top may work because the site is served below another base than we took. */
async function mayHaveOtherBase(
  { index, addresses }: SiteLookups,
  path: string,
  ways: readonly Lookup[],
  isNearMiss: boolean,
): Promise<boolean> {
  const { base } = index.site;
  // Where the generator adds the base, the site's links do not show it.
  const generatorAddsBase =
    !ways.includes("address") ||
    ways.includes("baseAddress") ||
    (base === undefined && index.site.lookups.link.includes("baseAddress"));
  if (generatorAddsBase && (base !== undefined || index.generator.hashRouter || isMarkdown(path))) return false;
  const inUse = generatorAddsBase ? undefined : await index.baseInUse();
  const resolvesBelow = (each: string): boolean =>
    path.startsWith(each) && addresses.find(path.slice(each.length)) !== undefined;
  if (inUse === undefined) return base === undefined && basesOf(path).some(resolvesBelow);
  if (inUse === (base ?? "/")) return false;
  return resolvesBelow(inUse) || (!path.startsWith(inUse) && !isNearMiss);
}
