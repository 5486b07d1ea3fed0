import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build, transform } from "esbuild";
import { IMPORTER, LAUNCHER } from "../../scripts/launcher.mjs";
import { LEFT_OUT } from "../../scripts/left-out.mjs";

const leaveOut = {
  name: "leave-out",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ path }) => (LEFT_OUT.includes(path) ? { path, namespace: "left-out" } : undefined));
    onLoad({ filter: /./, namespace: "left-out" }, () => ({ contents: "module.exports = {};" }));
  },
};

/** As in `scripts/bundle.mjs`: jiti needs the real `import()`, which code that the launcher compiles does not have. */
const realImport = {
  name: "real-import",
  setup({ onLoad }) {
    onLoad({ filter: /jiti-static\.mjs$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace("(id) => import(id)", 'require("./import.cjs")'),
    }));
  },
};

const FOR_NODE = { bundle: true, platform: "node", target: "node20", logLevel: "error" } as const;

/**
 * Tests run the product as a process, from today's source. This build takes seconds, and `dist/` takes thirty. It has the
 * same form, so that the launcher keeps its compiled code, and thousands of processes need not compile it again.
 */
export default async function setup({ provide }) {
  const outdir = resolve(`lib/test-${process.pid}`);
  await mkdir(`${outdir}-cache`, { recursive: true, mode: 0o700 });
  provide("cacheFolder", `${outdir}-cache`);
  if (!process.env.AI_TASKS_TEST_DIST) await buildInto(outdir);
  provide("product", resolve(process.env.AI_TASKS_TEST_DIST ? "dist" : outdir, "index.js"));
  return async () => {
    for (const folder of [outdir, `${outdir}-cache`]) await rm(folder, { recursive: true, force: true });
  };
}

async function buildInto(outdir: string) {
  await build({ ...FOR_NODE, stdin: { contents: LAUNCHER, resolveDir: "src" }, outfile: `${outdir}/index.js` });
  await writeFile(`${outdir}/package.json`, '{ "type": "commonjs" }');
  await writeFile(`${outdir}/import.cjs`, IMPORTER);
  // esbuild splits only ES modules, so each chunk is converted afterwards.
  const { outputFiles } = await build({
    ...FOR_NODE,
    entryPoints: ["src/main.ts"],
    outdir,
    splitting: true,
    format: "esm",
    external: ["./import.cjs"],
    plugins: [leaveOut, realImport],
    write: false,
  });
  for (const { path, text } of outputFiles) {
    const { code } = await transform(text, {
      format: "cjs",
      platform: "node",
      supported: { "dynamic-import": false },
      define: { "import.meta.url": "__fileUrl" },
      banner: '"use strict"; const __fileUrl = require("node:url").pathToFileURL(__filename).href;',
      // Names stay, for stack traces.
      minifyWhitespace: true,
    });
    await writeFile(path, code);
  }
}
