// Builds dist/, or the folder given. ncc cannot read TypeScript 7, so tsc goes first.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ncc from "@vercel/ncc";
import { transformSync } from "esbuild";

const target = process.argv[2] ?? "dist";
const compiled = resolve("lib/bundle");

async function bundle(entry, folder) {
  const options = { filterAssetBase: compiled, cache: false, quiet: true, target: "es2022", license: "licenses.txt" };
  const { code, assets } = await ncc(join(compiled, entry), options);
  for (const [name, { source }] of Object.entries({ ...assets, "index.js": { source: code } })) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    // ncc's own minifier leaves the lazy chunks as they are.
    writeFileSync(
      path,
      name.endsWith(".js") ? transformSync(`${source}`, { minify: true, keepNames: true }).code : source,
    );
  }
}

for (const folder of [compiled, target]) rmSync(folder, { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--outDir", compiled], { stdio: "inherit" });
await bundle("main.js", target);
await bundle("index.js", join(target, "api"));
chmodSync(join(target, "index.js"), 0o755);
for (const path of ["index.d.ts", "core"]) {
  cpSync(join(compiled, path), join(target, "types", path), {
    recursive: true,
    filter: (from) => !from.endsWith(".js"),
  });
}
