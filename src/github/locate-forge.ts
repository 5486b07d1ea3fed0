import { UserError } from "../core/errors.js";

export type ForgeAddress = {
  /** Empty when only the server can say which kind of forge it is. The client then asks it. */
  apiUrl: string;
  serverUrl: string;
  /** `owner/name` */
  repository: string;
};

type Origin = { serverUrl: string; repository: string };

const REPOSITORY = /^(?!\.+\/)[\w.-]+\/(?!\.+$)[\w.-]+$/;
// As for git, a colon before any slash makes it `host:path`. One letter before the colon is a Windows drive.
const SCP_LIKE = /^(?:[^/]+@)?(\[[^\]/]+\]|[^/\\:@]{2,}):(?!\/\/)\/?(.+)$/;
const SSH_PROTOCOLS = ["ssh:", "git+ssh:", "ssh+git:", "git:"];

/** The `owner/name` in a remote's URL, or undefined for a local path. */
export function slugOf(originUrl: string): string | undefined {
  return parseOrigin(originUrl)?.repository;
}

/** Where the forge is. Each variable that is set wins over what `origin` says. */
export function locateForge(originUrl: string | undefined, env: Record<string, string | undefined>): ForgeAddress {
  const origin = originUrl === undefined ? undefined : parseOrigin(originUrl);
  const givenApi = urlVariable("GITHUB_API_URL", env);
  const serverUrl = urlVariable("GITHUB_SERVER_URL", env) ?? serverOf(givenApi) ?? origin?.serverUrl ?? givenApi;
  const repository = env.GITHUB_REPOSITORY?.trim() || origin?.repository;

  if (!serverUrl || !repository) {
    const missing: string[] = [];
    if (!repository) missing.push("GITHUB_REPOSITORY to owner/name");
    if (!serverUrl) missing.push("GITHUB_API_URL to the forge's API, such as https://api.github.com");
    // The URL itself is left out, as it may hold a password.
    const why = originUrl ? "the remote origin is not a repository on a forge" : "there is no remote named origin";
    throw new UserError(`Cannot tell where pull requests go: ${why}. Set ${missing.join(", and ")}.`);
  }
  if (!REPOSITORY.test(repository)) {
    throw new UserError("GITHUB_REPOSITORY is not of the form owner/name. Set it to, for example, acme/handbook.");
  }
  return { apiUrl: givenApi ?? apiOf(serverUrl), serverUrl, repository };
}

function parseOrigin(originUrl: string): Origin | undefined {
  const text = originUrl.trim().replace(SCP_LIKE, "ssh://$1/$2");
  if (!URL.canParse(text)) return undefined;
  const url = new URL(text);
  const isWeb = isWebUrl(url);
  if (!isWeb && !SSH_PROTOCOLS.includes(url.protocol)) return undefined;

  const parts = url.pathname.split("/").filter(Boolean);
  const repository = parts
    .slice(-2)
    .join("/")
    .replace(/\.git$/, "");
  if (!url.hostname || !REPOSITORY.test(repository)) return undefined;

  const host = url.hostname.toLowerCase();
  if (/^(www\.|ssh\.)?github\.com$/.test(host)) return { serverUrl: "https://github.com", repository };
  // The port and the folders of an SSH remote say nothing about the web server.
  return { serverUrl: isWeb ? [url.origin, ...parts.slice(0, -2)].join("/") : `https://${host}`, repository };
}

function urlVariable(name: string, env: Record<string, string | undefined>): string | undefined {
  const value = env[name]?.trim();
  if (!value) return undefined;
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (!url || !isWebUrl(url)) throw new UserError(`${name} is not a web address. Start it with https:// or http://.`);
  return `${url.origin}${url.pathname}`.replace(/\/+$/, "");
}

function isWebUrl(url: URL): boolean {
  return url.protocol === "https:" || url.protocol === "http:";
}

function apiOf(serverUrl: string): string {
  const { hostname } = new URL(serverUrl);
  return hostname === "github.com" || hostname.endsWith(".ghe.com") ? `https://api.${hostname}` : "";
}

function serverOf(apiUrl: string | undefined): string | undefined {
  const serverUrl = apiUrl
    ?.replace(/^https:\/\/api\.(github\.com|[^/]+\.ghe\.com)$/, "https://$1")
    .replace(/\/api\/v[13]$/, "");
  return serverUrl === apiUrl ? undefined : serverUrl;
}
