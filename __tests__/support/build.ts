import { rm } from "node:fs/promises";
import { resolve } from "node:path";
import { build } from "esbuild";
import { LEFT_OUT } from "../../scripts/left-out.mjs";

const leaveOut = {
  name: "leave-out",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ path }) => (LEFT_OUT.includes(path) ? { path, namespace: "left-out" } : undefined));
    onLoad({ filter: /./, namespace: "left-out" }, () => ({ contents: "module.exports = {};" }));
  },
};

/** Tests run the product as a process, from today's source. This build takes a second; `dist/` takes twenty. */
export default async function setup({ provide }) {
  if (process.env.AI_TASKS_TEST_DIST) return provide("product", resolve("dist/index.js"));
  const outdir = resolve(`lib/test-${process.pid}`);
  await build({
    entryPoints: { index: "src/main.ts" },
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: ["jiti"],
    // Every test pays for loading it, so it is kept as small as dist/. Names stay, for stack traces.
    minifyWhitespace: true,
    plugins: [leaveOut],
    banner: {
      js: 'import { createRequire as __require_ } from "node:module"; const require = __require_(import.meta.url);',
    },
    logLevel: "error",
  });
  provide("product", `${outdir}/index.js`);
  return () => rm(outdir, { recursive: true, force: true });
}
