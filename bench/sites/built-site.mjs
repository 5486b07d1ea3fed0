// A built site as a browser meets it. It shares no code with the product, since it is the product's judge.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { Parser } from "htmlparser2";

const HOST = "http://site.invalid";
const MEDIA = new Set(["img", "video", "source", "audio", "iframe"]);
const UNSEEN = new Set(["script", "style", "svg"]);

export class BuiltSite {
  /** By the file's path in the folder. */
  pages = new Map();

  /** `base` is the URL path at which the folder is served, and `hostConfig` the text of its host's own settings. */
  constructor(folder, base, hostConfig) {
    this.base = base;
    const names = readdirSync(folder, { recursive: true });
    this.files = new Set(names.filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile()));
    for (const name of this.files) {
      if (name.endsWith(".html"))
        this.pages.set(name, { name, ...parsePage(readFileSync(join(folder, name), "utf8")) });
    }
    this.redirects = redirectsIn(join(folder, "_redirects"), hostConfig);
  }

  /** "works", "dead", or "outside" for a link that leaves the site. `to` is the file that it leads to. */
  follow(page, href) {
    const url = URL.parse(href, HOST + this.base + page.name.replace(/(?<=^|\/)index\.html$/, ""));
    if (url?.origin !== HOST) return { verdict: "outside" };
    const path = percentDecode(url.pathname);
    const isInBase = `${path}/`.startsWith(this.base);
    const to = isInBase ? this.fileAt(path.slice(this.base.length)) : undefined;
    if (to === undefined) {
      if (this.redirects.some((from) => from.test(path))) return { verdict: "works" };
      // A link that only forgot the base is dead. Any other may be another site's on the same host.
      const isOurs = isInBase || this.fileAt(path.slice(1)) || /\.mdx?$/.test(path);
      return { verdict: isOurs ? "dead" : "outside" };
    }
    const [target, fragment] = [this.pages.get(to), percentDecode(url.hash.slice(1)).split(":~:")[0]];
    const hasAnchor = !target || target.redirects || /^(?:|top)$/i.test(fragment) || target.ids.has(fragment);
    return { verdict: hasAnchor ? "works" : "dead", to };
  }

  fileAt(path) {
    const names = /(?:^|\/)$/.test(path) ? [`${path}index.html`] : [path, `${path}.html`, `${path}/index.html`];
    return names.find((name) => this.files.has(name));
  }
}

function parsePage(html) {
  const page = { ids: new Set(), links: [], text: "", redirects: false };
  let [open, unseen] = [undefined, 0];
  const parser = new Parser({
    onopentag(tag, { id, name, href, src, alt = "", "http-equiv": header }) {
      for (const each of [id, tag === "a" ? name : undefined]) if (each) page.ids.add(percentDecode(each)).add(each);
      if (UNSEEN.has(tag)) unseen++;
      if (header?.toLowerCase() === "refresh") page.redirects = true;
      if (MEDIA.has(tag) && src) page.links.push({ href: src, text: alt, isMedia: true });
      if (tag === "a" && href) {
        open = { href, text: "", isMedia: false };
        page.links.push(open);
      }
    },
    ontext(text) {
      if (unseen > 0) return;
      page.text += text;
      if (open) open.text += text;
    },
    onclosetag(tag) {
      if (UNSEEN.has(tag)) unseen--;
      if (tag === "a") open = undefined;
    },
  });
  parser.end(html);
  return page;
}

/** From a `_redirects` file and the host's settings, without a rule for every path. */
function redirectsIn(path, hostConfig) {
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
  const configured = Array.from(hostConfig.matchAll(/\b(?:from|source)"?\s*[=:]\s*"([^"]+)"/g), ([, from]) => from);
  return [...lines.filter((line) => !/\s404\b/.test(line)), ...configured]
    .map((line) => line.trim().split(/\s+/)[0].replace(/\/$/, ""))
    .filter((from) => from.startsWith("/") && from !== "/*")
    .map((from) =>
      from
        .replace(/[^\w/*:-]/g, "\\$&")
        .replace(/:\w+/g, "[^/]+")
        .replaceAll("*", ".*"),
    )
    .map((pattern) => new RegExp(`^${pattern}/?$`));
}
