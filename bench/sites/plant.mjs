// node bench/sites/plant.mjs <checkout> [count]: breaks links in a scratch checkout and commits that, since a well-kept
// site has too few dead ones to measure recall on. It prints what each link was.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { lstatSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [checkout, count = "60"] = process.argv.slice(2);
const git = (...args) => execFileSync("git", args, { cwd: checkout, encoding: "utf8", maxBuffer: 1 << 28 });
if (!checkout || git("status", "--porcelain") !== "") throw new Error("Give a scratch checkout with no changes.");

/** Each gives the link back unchanged where it does not apply. */
const BREAKS = [
  (url) => url.replace(/(#|\?id=)[^#]+$/, "$1a-section-that-went"),
  (url) => url.replace(/(#.*?[a-z]{4})[a-z](?=[a-z]{3})/i, "$1"),
  (url) => url.replace(/^([^#?]*?)[\w-]+((?:\.\w+|\/)?(?:[#?].*)?)$/, "$1a-page-that-went$2"),
  (url) => url.replace(/^([^#?]*?)([\w-]+(?:\.\w+|\/)?(?:[#?].*)?)$/, "$1former/$2"),
];

const order = (text) => createHash("sha256").update(text).digest("hex");
// mdBook refuses to build with a broken table of contents.
const pages = git("ls-files", "-z", "*.md", "*.mdx")
  .split("\0")
  .filter((path) => path && !path.endsWith("SUMMARY.md") && lstatSync(join(checkout, path)).isFile());
const links = pages.flatMap((path) =>
  Array.from(
    readFileSync(join(checkout, path), "utf8").matchAll(/(?<!!\[[^\]]*)\]\((?![a-z]+:|\/\/)([^\s(){}<>]+)\)/g),
    ([, url]) => `${path}\0${url}`,
  ),
);

let planted = 0;
for (const link of [...new Set(links)]
  .map((each) => [order(each), each])
  .sort()
  .map(([, each]) => each)) {
  if (planted === Number(count)) break;
  const [path, url] = link.split("\0");
  const broken = BREAKS.map((_, at) => BREAKS[(planted + at) % BREAKS.length](url)).find((each) => each !== url);
  if (broken === undefined) continue;
  const file = join(checkout, path);
  writeFileSync(
    file,
    readFileSync(file, "utf8").replaceAll(`](${url})`, () => `](${broken})`),
  );
  console.log(`${path}: ${broken} → ${url}`);
  planted++;
}
git("-c", "user.name=Bench", "-c", "user.email=bench@example.invalid", "commit", "-qam", "Break links");
