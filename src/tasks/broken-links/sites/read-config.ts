import { parse as parseToml } from "smol-toml";
import { isScalar, parseDocument, Scalar, visit } from "yaml";
import type { Files } from "../../../index.js";
import { textIfAny } from "../page/pages.js";
import { Computed, Config, UnreadableConfig } from "./config.js";

/** Reads YAML, JSON, TOML, JavaScript or TypeScript, and runs none of it. A missing file is an empty config. */
export async function readConfig(files: Files, path: string): Promise<Config> {
  if (!(await files.exists(path))) return new Config(undefined);
  const text = (await textIfAny(files, path))?.replace(/^\uFEFF/, "");
  if (text === undefined) throw new UnreadableConfig(path);
  try {
    if (/\.[cm]?[jt]sx?$/.test(path)) {
      const { exportOf } = await import("./evaluate-script.js");
      return new Config(await exportOf(files, path));
    }
    return new Config(path.endsWith(".toml") ? parseToml(text) : parseYaml(text));
  } catch (cause) {
    throw new UnreadableConfig(path, { cause });
  }
}

/** MkDocs names Python objects and environment variables with tags. */
function parseYaml(text: string): unknown {
  const document = parseDocument(text, { logLevel: "silent", uniqueKeys: false, merge: true });
  if (document.errors[0]) throw document.errors[0];
  visit(document, {
    Value(_, node) {
      if (!node.tag || /^tag:yaml\.org,2002:\w+$/.test(node.tag)) return undefined;
      const rest = isScalar(node) ? String(node.value ?? "") : text.slice(node.range?.[0], node.range?.[1]);
      return Object.assign(new Scalar(new Computed(`${node.tag} ${rest}`)), { anchor: node.anchor });
    },
  });
  const data: unknown = document.toJS();
  // This throws for an alias that holds itself, which would never end otherwise.
  JSON.stringify(data);
  return data;
}
