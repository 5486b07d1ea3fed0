// npm run bench [idle] [busy] [links] [start]: measures dist/, and prints a Markdown table.
import { mkdirSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join, resolve } from "node:path";
import { FOLDER, support } from "./rig.mjs";

const ALL = ["idle", "busy", "links", "start"];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : ALL;
const unknown = chosen.find((name) => !ALL.includes(name));
if (unknown) throw new Error(`There is no benchmark ${unknown}. They are ${ALL.join(", ")}.`);

console.log(
  `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}\n`,
);
console.log("| Work | Against | Ours | That | Ratio | Target |\n| --- | --- | --- | --- | --- | --- |");
for (const name of chosen) {
  const folder = join(FOLDER, name);
  mkdirSync(folder, { recursive: true });
  const { run } = await import(`./${name}.mjs`);
  for (const row of await run({ product: resolve("dist/index.js"), folder }).finally(support.cleanUp)) {
    const {
      work,
      against,
      ours,
      theirs,
      unit,
      most,
      target = `≤ ${most}`,
      holds = most && ours <= theirs * most,
    } = row;
    const figure = (value) => `${Number(value.toPrecision(3))} ${unit}`;
    const cells = [
      work,
      against,
      figure(ours),
      figure(theirs),
      (ours / theirs).toFixed(2),
      holds === false ? `${target}: **missed**` : target,
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
