// npm run bench:sites -- <checkout> <built site> [--base /docs/] [--list]: how right broken-links is about a site.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { measure } from "./measure.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    base: { type: "string", default: "/" },
    product: { type: "string", default: "dist/index.js" },
    list: { type: "boolean" },
    json: { type: "boolean" },
  },
});
if (positionals.length !== 2) throw new Error("Give a checkout, and the folder that holds its built site.");

const [checkout, built] = positionals.map((path) => resolve(path));
const result = measure({
  product: resolve(values.product),
  checkout,
  built,
  base: `/${values.base}/`.replace(/\/+/g, "/"),
});
const repairs = (verdict) => result.repairs.filter((each) => each.verdict === verdict).map(({ text }) => text);
const share = (part, rest) =>
  `${part} of ${part + rest}${part + rest > 0 ? ` (${((100 * part) / (part + rest)).toFixed(1)}%)` : ""}`;

if (values.json) console.log(JSON.stringify(result, null, 2));
else {
  console.log(`Links found again in the built site: ${result.links}
Precision: ${share(result.real.length, result.false.length)}
Recall: ${share(result.real.length, result.missed.length)}
Wrong repairs: ${repairs("wrong").length} of ${repairs("wrong").length + repairs("right").length}
Findings that are not on the site, and so not judged: ${result.notOnSite.length}`);
  const lists = {
    "Wrong repairs": repairs("wrong"),
    "False findings": result.false,
    Missed: result.missed,
    ...(values.list && {
      "Right repairs": repairs("right"),
      "Other repairs": repairs("notOnSite"),
      "Not on the site": result.notOnSite,
      "Real findings": result.real,
    }),
    Notes: result.notes,
  };
  for (const [heading, lines] of Object.entries(lists))
    if (lines.length > 0) console.log(`\n${heading}:\n  ${lines.join("\n  ")}`);
}
