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
import type { Lookup } from "../sites/site.js";
import { basesOf } from "../sites/site-index.js";
import type { Unchecked } from "../unchecked.js";
import { type Context, isOutOfSight, type Pointer } from "./reading.js";
import { isAliased, type SiteLookups } from "./site-lookups.js";

/** Pages that the site around a manual has, so that a link to one has not just forgotten the base. */
const PAGE_OF_HOST =
  /^\/(?:(?:about|blog|careers|changelog|community|contact|docs|downloads?|faq|features|legal|login|news|pricing|privacy|security|signup|support|terms)\/?)?$/;

/**
 * For a link that leads to nothing that we see the site serve: why it may work all the same, if it may. `missing` is the
 * source file that it asks for. `isNearMiss` says that it is a wrong spelling of something that the site does serve.
 */
export async function whyItMayWork(
  { files, project }: Context,
  lookups: SiteLookups,
  { destination: { path } }: Pointer,
  ways: readonly Lookup[],
  isNearMiss: boolean,
): Promise<{ why?: Unchecked; missing: string }> {
  const { index, addresses, source } = lookups;
  const wanted = ways.flatMap((way) => lookups.addressesFor(path, way));
  const asFiles = (["file", "contentFile"] as const).flatMap((way) => lookups.filesFor(path, way));
  const sources = [...(isRoute(path) ? [] : asFiles), ...wanted.flatMap((address) => lookups.sourcesAt(address))];
  const missing = sources[0] ?? resolvePath(source.path, path);
  const doubt = (why: Unchecked | undefined): { why?: Unchecked; missing: string } => ({ why, missing });
  const isSource = isMarkdown(path);

  if (isAliased(path) && !path.startsWith("@site/")) return doubt("template");
  // A hook may give a bare word a meaning of its own, such as a term in a glossary.
  if (index.site.rewritesLinks && /^\w+$/.test(path)) return doubt("rewritten");
  const isRelative = !path.startsWith("/");
  if (isRelative && !isSource && lookups.address.includes("*")) return doubt("madePage");
  if ([...wanted, ...(isRelative ? [] : [path.slice(1)])].some(addresses.mayRedirect)) return doubt("redirected");
  if (!isRelative && (await mayHaveOtherBase(lookups, path, ways, isNearMiss))) return doubt("outside");

  const onGitHub = resolvePath(source.path, path);
  const isInRepository = isRelative && (await files.exists(onGitHub));
  const leaves =
    wanted.length === 0 ||
    (isRelative && index.site.base === undefined && climbsOut(posix.join(posix.dirname(`${lookups.address}.`), path)));
  if (leaves && !isNearMiss) {
    // One site's Markdown may well be another's page, on the same host.
    const isOtherSite = isInRepository && project.sitesOf(onGitHub).some((other) => other !== index);
    if (isOtherSite || !(isInRepository || (isSource && isRelative))) return doubt("outside");
  }
  if (wanted.length === 0 && PAGE_OF_HOST.test(path)) return doubt("outside");
  if (isRoute(path)) {
    const hasNamesake = addresses.pagesNamed(posix.basename(withoutEnding(path))).length > 0;
    if ((addresses.hidesAddresses && hasNamesake) || (!isRelative && (await index.isMisread())))
      return doubt("unknownSite");
  }
  if (isRoute(path) && wanted.some(addresses.mayBeMade)) return doubt("madePage");
  if (isNearMiss) return doubt(undefined);

  for (const file of sources.filter((each) => !climbsOut(each))) {
    if (index.isUnwritten(file) || (await project.isIgnored(files, file)) || (await isOutOfSight(files, file)))
      return doubt("madePage");
  }
  const isFile = isSource && !index.generator.sourceAddresses;
  if (isInRepository) return doubt(undefined);
  if (!isFile && wanted.some(addresses.mayBeMade)) return doubt("madePage");
  // A link to a source file is rarely to one that a plugin makes, unless its whole folder is.
  if (isFile && (await files.exists(folderOf(missing)))) return doubt(undefined);
  return doubt((await mayBeFromPlugin(files, lookups, missing)) ? "madePage" : undefined);
}

/**
 * A plugin's pages lie at the top or in a folder of their own. So a missing file is none of them if its folder holds
 * what people wrote, or if the nearest folder that does holds a page of its name.
 */
async function mayBeFromPlugin(files: Files, { index, addresses }: SiteLookups, missing: string): Promise<boolean> {
  const { makesPages, makesNamedPages } = index.site;
  const top = index.mounts.sourceOf(missing)?.mount.folder;
  for (const folder of (makesPages || makesNamedPages) && !climbsOut(missing) ? foldersAbove(missing) : []) {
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
  const isAdded =
    !ways.includes("address") ||
    ways.includes("baseAddress") ||
    (base === undefined && index.site.lookups.link.includes("baseAddress"));
  if (isAdded && (base !== undefined || index.generator.hashRouter || isMarkdown(path))) return false;
  const inUse = isAdded ? undefined : await index.baseInUse();
  const resolvesBelow = (each: string): boolean =>
    path.startsWith(each) && addresses.find(path.slice(each.length)) !== undefined;
  if (inUse === undefined) return base === undefined && basesOf(path).some(resolvesBelow);
  if (inUse === (base ?? "/")) return false;
  return resolvesBelow(inUse) || (!path.startsWith(inUse) && !isNearMiss);
}
