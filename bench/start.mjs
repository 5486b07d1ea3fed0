// What every use pays.
import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { medians, timeNode } from "./rig.mjs";

export async function run({ product }) {
  const [bare, help] = await medians(31, [() => timeNode(["-e", "0"]), () => timeNode([product, "--help"])]);
  const files = readdirSync(dirname(product), { recursive: true }).map((path) =>
    statSync(join(dirname(product), path)),
  );
  const bytes = files.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
  return [
    {
      work: "`ai-tasks --help`",
      against: "`node -e 0`",
      ours: help.seconds * 1000,
      theirs: bare.seconds * 1000,
      unit: "ms",
      most: 1.5,
    },
    { work: "`dist/`", against: "the limit", ours: bytes / 1e6, theirs: 8, unit: "MB", most: 1 },
  ];
}
