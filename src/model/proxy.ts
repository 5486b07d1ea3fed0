import { Stopped } from "../core/errors.js";

export type Environment = Record<string, string | undefined>;

/** The proxy that the usual variables name for a URL. undici's own reader of them prints a warning on every run. */
export function proxyFor(baseUrl: string, env: Environment): string | undefined {
  const { protocol, hostname, port } = new URL(baseUrl);
  const secure = protocol === "https:";
  const name = secure ? "HTTPS_PROXY" : "HTTP_PROXY";
  const proxy = (env[name.toLowerCase()] || env[name])?.trim();
  if (!proxy) return undefined;

  const direct = (env.no_proxy || env.NO_PROXY || "localhost,127.0.0.1,[::1]").toLowerCase().split(/[\s,]+/);
  const hosts = [`.${hostname}`, `.${hostname}:${port || (secure ? 443 : 80)}`];
  const covers = (entry: string): boolean => hosts.some((host) => host.endsWith(`.${entry.replace(/^\*?\./, "")}`));
  if (direct.some((entry) => entry === "*" || covers(entry))) return undefined;

  const url = proxy.includes("://") ? proxy : `http://${proxy}`;
  if (URL.canParse(url) && /^https?:/i.test(url)) return url;
  throw new Stopped(`${name} must be an http:// or https:// address, such as http://proxy.example:3128.`, true);
}
