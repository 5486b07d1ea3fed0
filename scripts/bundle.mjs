// Builds dist/, or the folder given. ncc cannot read TypeScript 7, so tsc goes first.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import ncc from "@vercel/ncc";
import { buildSync, transformSync } from "esbuild";
import { IMPORTER, LAUNCHER } from "./launcher.mjs";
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

/** Gives the entry's code, and writes the chunks that it loads. */
async function bundle(entry, folder, type) {
  const { code, assets } = await ncc(join(compiled, entry), {
    esm: type === "module",
    filterAssetBase: compiled,
    cache: false,
    quiet: true,
    target: "es2022",
    license: "licenses.txt",
    externals: Object.fromEntries(LEFT_OUT.map((request) => [request, "./left-out.js"])),
  });
  for (const [name, { source }] of Object.entries(assets)) {
    write(join(folder, name), name.endsWith(".js") ? minify(compiledAtOnce(withRealImport(`${source}`))) : source);
  }
  const nothing = type === "module" ? "export {};\n" : "";
  write(join(folder, "left-out.js"), `// Stands in for the parts of libraries that nothing uses.\n${nothing}`);
  markFolder(folder, type);
  return minify(code);
}

function markFolder(folder, type) {
  write(join(folder, "package.json"), `${JSON.stringify({ type })}\n`);
}

function writeLauncher(outfile) {
  buildSync({
    stdin: { contents: LAUNCHER, resolveDir: compiled },
    banner: { js: "#!/usr/bin/env node\n'use strict';" },
    bundle: true,
    platform: "node",
    minify: true,
    outfile,
  });
  chmodSync(outfile, 0o755);
}

/**
 * jiti hands Node's own modules to `import()`, which ncc replaces with a function that finds nothing. The real one has to
 * stand in a file that Node loads: code that the launcher compiles cannot import.
 */
function withRealImport(code) {
  const replaced = /(?<=const nativeImport = )\(id\) => __webpack_require__\(\d+\)\(id\)/;
  if (!code.includes("const nativeImport = ")) return code;
  if (!replaced.test(code)) throw new Error("jiti's nativeImport has another form now. Adapt withRealImport.");
  write(join(target, "import.cjs"), IMPORTER);
  return code.replace(replaced, 'require("./import.cjs")');
}

/** Each module is an arrow function that runs right away. V8 parses those twice, but a `function` in brackets only once. */
function compiledAtOnce(code) {
  return code.replace(/^\/\*\*\*\/ \((\([\w, ]*\)) => \{$/gm, "(function $1 {");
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
write(join(target, "main.js"), await bundle("main.js", target, "commonjs"));
writeLauncher(join(target, "index.js"));
write(join(target, "api/index.js"), await bundle("index.js", join(target, "api"), "module"));
shipDeclaration(join(compiled, "index.d.ts"));
markFolder(join(target, "types"), "module");

const size = readdirSync(target, { recursive: true }).reduce((sum, name) => sum + statSync(join(target, name)).size, 0);
console.log(`${target} holds ${size.toLocaleString("en-US")} bytes.`);
if (size > LARGEST) throw new Error(`That is over the limit of ${LARGEST.toLocaleString("en-US")}.`);
