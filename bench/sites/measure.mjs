// Holds the findings and repairs of broken-links against a built site.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, lstatSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { BuiltSite } from "./built-site.mjs";
import { pairPages, parseSource, partnersOf, plainDestination } from "./pairing.mjs";

const output = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });

/** It runs the product on a copy of the checkout's last commit. Every list holds lines for a person to read. */
export function measure({ product, checkout, built, base }) {
  const copy = mkdtempSync(join(tmpdir(), "ai-tasks-sites-"));
  try {
    output(checkout, "git", "clone", "-q", "--shared", "--no-checkout", ".", copy);
    output(copy, "git", "read-tree", "HEAD");
    // It goes on past a file that a partial copy of the repository lacks.
    spawnSync("git", ["checkout-index", "--all"], { cwd: copy });
    const paths = output(copy, "git", "ls-files", "-z").split("\0");
    const read = (path) => parseSource(readFileSync(join(copy, path), "utf8"));
    const isPage = (path) =>
      /\.(?:mdx?|markdown)$/.test(path) && lstatSync(join(copy, path), { throwIfNoEntry: false })?.isFile();
    const sources = new Map(paths.filter(isPage).map((path) => [path, read(path)]));
    const [task] = JSON.parse(output(copy, process.execPath, product, "run", "--json", "--task", "broken-links")).tasks;
    const state = join(copy, ".ai-tasks/broken-links/open.json");
    const findings = existsSync(state) ? JSON.parse(readFileSync(state, "utf8")) : [];
    const hostFiles = paths.filter((path) => /(?:^|\/)(?:netlify\.toml|vercel\.json|firebase\.json)$/.test(path));
    const site = new BuiltSite(built, base, hostFiles.map((path) => readFileSync(join(copy, path), "utf8")).join("\n"));
    const pairs = pairPages(
      sources,
      [...site.pages.values()].filter((page) => !page.redirects),
    );
    const verdicts = judgeLinks(site, sources, pairs);
    const repairs = task.files.flatMap((path) =>
      judgeRepairs(site, pairs, verdicts, path, sources.get(path), read(path)),
    );
    return { ...compare(findings, verdicts), repairs, links: verdicts.size, notes: task.notes, seconds: task.seconds };
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

/** By "<page> <destination>". A destination is dead if any of its places is. */
function judgeLinks(site, sources, pairs) {
  const verdicts = new Map();
  for (const [path, page] of pairs) {
    for (const link of sources.get(path).links) {
      const followed = partnersOf(link, page).map(({ href }) => ({
        ...site.follow(page, href),
        built: `${page.name} → ${href}`,
      }));
      const worst = followed.find(({ verdict }) => verdict === "dead") ?? followed[0];
      const key = `${path} ${link.href}`;
      if (worst && verdicts.get(key)?.verdict !== "dead") verdicts.set(key, worst);
    }
  }
  return verdicts;
}

function compare(findings, verdicts) {
  const result = { real: [], false: [], missed: [], notOnSite: [] };
  const found = new Set();
  for (const { unit, discriminator, detail } of findings) {
    const key = `${unit} ${plainDestination(discriminator)}`;
    const { verdict, built = "" } = verdicts.get(key) ?? {};
    found.add(key);
    result[{ dead: "real", works: "false", outside: "false" }[verdict] ?? "notOnSite"].push(
      `${key}: ${detail} ${built}`,
    );
  }
  for (const [key, { verdict, built }] of verdicts)
    if (verdict === "dead" && !found.has(key)) result.missed.push(`${key}: ${built}`);
  return result;
}

/**
 * A repair is wrong if the link worked before, or does not now. Whether it leads to what was meant, a reader must say.
 */
function judgeRepairs(site, pairs, verdicts, path, before, after) {
  const changed = new Map(
    before.links.map(({ href }, at) => [href, after.links[at]?.href]).filter(([old, now]) => old !== now),
  );
  return [...changed].map(([old, now]) => {
    const was = verdicts.get(`${path} ${old}`);
    const verdict = !was
      ? "notOnSite"
      : was.verdict === "dead" && worksNow(site, pairs, path, old, now, was)
        ? "right"
        : "wrong";
    return { verdict, text: `${path}: ${old} → ${now}` };
  });
}

function worksNow(site, pairs, path, old, now, was) {
  const [to, fragment = ""] = now.replace("?id=", "#").split("#");
  const isSamePath = to === old.replace("?id=", "#").split("#")[0];
  const source =
    [...pairs.keys()].find((each) => each === posix.join(posix.dirname(path), to)) ??
    [...pairs.keys()].find((each) => /\.mdx?$/.test(to) && each.endsWith(posix.join("/", to)));
  const name = isSamePath ? was.to : pairs.get(source)?.name;
  const hrefs = name ? [site.base + name] : [to, ...(to.startsWith("/") ? [site.base + to.slice(1)] : [`../${to}`])];
  return hrefs.some((href) => site.follow(pairs.get(path), `${href}#${fragment}`).verdict === "works");
}
