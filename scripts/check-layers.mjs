// Imports go down only, and never between siblings. Ready-made tasks use the public API alone.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

const LAYERS = [
  ["main"],
  ["action", "cli"],
  ["commands"],
  ["engine", "publish", "agent", "config", "tasks"],
  ["state", "workspace"],
  ["report", "model", "git", "github"],
  ["index"],
  ["core"],
];

const source = process.argv[2] ?? "src";
const partOf = (path) =>
  relative(source, path)
    .split(sep)[0]
    .replace(/\.[jt]s$/, "");
const depthOf = (part) => LAYERS.findIndex((layer) => layer.includes(part));

const faults = [];
const files = readdirSync(source, { recursive: true }).filter((name) => name.endsWith(".ts"));
for (const file of files.map((name) => join(source, name))) {
  const from = partOf(file);
  if (depthOf(from) < 0) faults.push(`${file} is in no layer`);
  for (const [, specifier] of readFileSync(file, "utf8").matchAll(/(?:from|import)\s*\(?\s*["'](\.\.?\/[^"']+)["']/g)) {
    const to = partOf(join(dirname(file), specifier));
    const allowed = to === from || (from === "tasks" ? to === "index" : depthOf(to) > depthOf(from));
    if (!allowed) faults.push(`${file} imports ${specifier}, but ${from} may not import ${to}`);
  }
}
console.log(faults.join("\n") || `The layers hold in ${files.length} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
