// Builds dist/, or the folder given. ncc cannot read TypeScript 7, so tsc goes first.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import ncc from "@vercel/ncc";
import { transformSync } from "esbuild";
import { LEFT_OUT } from "./left-out.mjs";

// Every run of the Action downloads the bundle.
const LARGEST = 8_000_000;

const target = process.argv[2] ?? "dist";
const compiled = resolve("lib/bundle");
const zod = resolve("node_modules/zod");

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

async function bundle(entry, folder) {
  const { code, assets } = await ncc(join(compiled, entry), {
    filterAssetBase: compiled,
    cache: false,
    quiet: true,
    target: "es2022",
    license: "licenses.txt",
    externals: Object.fromEntries(LEFT_OUT.map((request) => [request, "./left-out.js"])),
  });
  write(join(folder, "left-out.js"), "// Stands in for the parts of libraries that nothing uses.\nexport {};\n");
  for (const [name, { source }] of Object.entries({ ...assets, "index.js": { source: code } })) {
    write(join(folder, name), name.endsWith(".js") ? minify(`${source}`) : source);
  }
}

/** ncc's own minifier leaves the lazy chunks as they are. */
function minify(code) {
  // Much of the price catalogue is prose about its models, which nothing reads.
  const prose = /^ +(?:description|price_comments): (?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'),?$/gm;
  const needed = code.includes("price_comments:") ? code.replace(prose, "") : code;
  return transformSync(needed, { minify: true }).code;
}

/** Ships a declaration and all that it imports, zod's too, so that a task type-checks with nothing else installed. */
function shipDeclaration(file, shipped = new Set()) {
  const placeOf = (path) =>
    join(target, "types", path.startsWith(zod + sep) ? join("zod", relative(zod, path)) : relative(compiled, path));
  if (shipped.has(file)) return;
  shipped.add(file);
  const text = readFileSync(file, "utf8")
    .replace(/^export \* as locales from .*\n/m, "")
    .replace(/\bBuffer\b/g, "Uint8Array")
    .replace(/(?<=(?:from |import\()")(?:zod|\.[^"]*\.js)(?=")/g, (specifier) => {
      const to = specifier === "zod" ? join(zod, "index.js") : resolve(dirname(file), specifier);
      shipDeclaration(to.replace(/\.js$/, ".d.ts"), shipped);
      return `./${relative(dirname(placeOf(file)), placeOf(to)).replaceAll(sep, "/")}`;
    });
  write(placeOf(file), text.replace(/^ +/gm, ""));
}

for (const folder of [compiled, target]) rmSync(folder, { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--outDir", compiled], { stdio: "inherit" });
await bundle("main.js", target);
await bundle("index.js", join(target, "api"));
chmodSync(join(target, "index.js"), 0o755);
shipDeclaration(join(compiled, "index.d.ts"));

const size = readdirSync(target, { recursive: true }).reduce((sum, name) => sum + statSync(join(target, name)).size, 0);
console.log(`${target} holds ${size.toLocaleString("en-US")} bytes.`);
if (size > LARGEST) throw new Error(`That is over the limit of ${LARGEST.toLocaleString("en-US")}.`);
