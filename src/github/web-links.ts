import type { ForgeAddress } from "./locate-forge.js";

/** The page of a file. With a line it is the source view, as rendered Markdown has no line anchors. */
export function fileLink(address: ForgeAddress, gitea: boolean, branch: string, path: string, line?: number): string {
  const route = gitea ? "src/branch" : "blob";
  const sourceView = gitea ? "display=source" : "plain=1";
  const page = `${address.serverUrl}/${address.repository}/${route}/${encodePath(branch)}/${encodePath(path)}`;
  return line === undefined ? page : `${page}?${sourceView}#L${line}`;
}

/** The page where a person can open the pull request. */
export function compareLink(address: ForgeAddress, head: string, base: string): string {
  return `${address.serverUrl}/${address.repository}/compare/${encodePath(base)}...${encodePath(head)}?expand=1`;
}

/** Parentheses are encoded too, since one of them can end a Markdown link. */
function encodePath(path: string): string {
  return encodeURIComponent(path).replaceAll("%2F", "/").replaceAll("(", "%28").replaceAll(")", "%29");
}
