import { Stopped } from "../core/errors.js";

// A model on this machine must stay reachable for someone who has set a proxy but no NO_PROXY.
const DEFAULT_NO_PROXY = "localhost,127.0.0.1,[::1]";

/**
 * The proxy for a URL, from HTTPS_PROXY, HTTP_PROXY and NO_PROXY. The libraries do less: undici 6's `EnvHttpProxyAgent`
 * prints a warning, and neither it nor `proxy-from-env` takes a bare `host:port` in HTTPS_PROXY for an HTTP proxy, or
 * lets `example.com` in NO_PROXY cover its subdomains.
 */
export function proxyFor(address: string, env: NodeJS.ProcessEnv): string | undefined {
  const url = new URL(address);
  const variable = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const proxy = (env[variable.toLowerCase()] || env[variable])?.trim();
  if (!proxy || isExempt(url, env.no_proxy || env.NO_PROXY || DEFAULT_NO_PROXY)) return undefined;

  const proxyUrl = proxy.includes("://") ? proxy : `http://${proxy}`;
  if (URL.canParse(proxyUrl) && /^https?:/i.test(proxyUrl)) return proxyUrl;
  throw new Stopped(`${variable} must be an http:// or https:// address, such as http://proxy.example:3128.`, true);
}

function isExempt({ protocol, hostname, port }: URL, noProxy: string): boolean {
  const hostWithPort = `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
  const entries = noProxy.toLowerCase().split(/[\s,]+/);
  return entries.some((entry) => {
    const suffix = `.${entry.replace(/^\*?\./, "")}`;
    return entry === "*" || `.${hostname}`.endsWith(suffix) || `.${hostWithPort}`.endsWith(suffix);
  });
}
