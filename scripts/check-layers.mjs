// Checks the rules about imports that docs/architecture.md gives.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

/** A folder imports only from the rows below its own. */
const LAYERS = [
  ["main"],
  ["action", "cli"],
  ["commands"],
  ["runtime"],
  ["engine", "delivery", "agent", "config", "tasks"],
  ["review"],
  ["state", "workspace"],
  ["diff", "report", "model", "git", "github"],
  ["instance"],
  ["index"],
  ["api"],
  ["core"],
];

/** Nothing else can build or change what is remembered of a unit. */
const MAKE_ENTRY = {
  file: join("state", "make-entry.ts"),
  usedIn: [join("state", "transitions"), join("state", "format")],
};

const source = process.argv[2] ?? "src";
const files = readdirSync(source, { recursive: true }).filter((name) => name.endsWith(".ts"));
const imports = new Map(files.map((file) => [file, importsOf(file)]));

const faults = [...files.flatMap(layerFaults), ...circles()];
console.log(faults.join("\n") || `The layers hold in ${files.length} files, and none import each other in a circle.`);
process.exitCode = faults.length > 0 ? 1 : 0;

/** Imports of types count too, and so do those that are loaded later: a reader has to follow them all. */
function importsOf(file) {
  const found = readFileSync(join(source, file), "utf8").matchAll(/(?:from|import)\s*\(?\s*["'](\.\.?\/[^"']+)["']/g);
  return [...found].map(([, specifier]) =>
    relative(source, join(source, dirname(file), specifier)).replace(/\.js$/, ".ts"),
  );
}

function folderOf(file) {
  return file.split(sep)[0].replace(/\.ts$/, "");
}

function rowOf(file) {
  return LAYERS.findIndex((row) => row.includes(folderOf(file)));
}

function layerFaults(file) {
  if (rowOf(file) < 0) return [`${file} is in no layer`];
  return imports.get(file).flatMap((imported) => {
    const reason = whyForbidden(file, imported);
    return reason ? `${file} imports ${imported}, but ${reason}` : [];
  });
}

function whyForbidden(file, imported) {
  const [from, to] = [folderOf(file), folderOf(imported)];
  if (imported === MAKE_ENTRY.file && !MAKE_ENTRY.usedIn.includes(dirname(file))) {
    return "only a transition in state/transitions/ may change a unit's state";
  }
  if (from === to) return undefined;
  if (from === "tasks") return to === "index" ? undefined : "a ready-made task may use only the public API, index.ts";
  return rowOf(imported) > rowOf(file) ? undefined : `${from} may not import ${to}`;
}

/** Walks the imports depth first. A file that is met again on the way down closes a circle. */
function circles() {
  const found = [];
  const finished = new Set();
  const visit = (file, way) => {
    if (way.includes(file)) {
      found.push(`These import each other in a circle: ${[...way.slice(way.indexOf(file)), file].join(" → ")}`);
    } else if (!finished.has(file)) {
      for (const imported of new Set(imports.get(file))) visit(imported, [...way, file]);
      finished.add(file);
    }
  };
  for (const file of files) visit(file, []);
  return found;
}
