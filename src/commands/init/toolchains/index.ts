import { fromTop } from "../../../core/paths.js";
import type { WorkingFiles } from "../project-files.js";
import { nodeToolchain } from "./node.js";
import { pythonToolchain } from "./python.js";
import { nearest, type Place, type Toolchain } from "./toolchain.js";

const SETUP_GO = "actions/setup-go@4dc6199c7b1a012772edbd06daecab0f50c9053c # v6.1.0";
/** Before this, the `go` line of go.mod named a version of the language, and asked for no toolchain. */
const FIRST_GO_WITH_TOOLCHAINS = 21;

/** The toolchains of the projects at these roots. Projects that share a lock file share one. */
export async function findToolchains(files: WorkingFiles, roots: readonly string[]): Promise<Toolchain[]> {
  const found = new Map<string, Toolchain>();
  for (const root of roots) {
    for (const find of [nodeToolchain, pythonToolchain, goToolchain, rustToolchain]) {
      const toolchain = await find({ files, root });
      if (toolchain) found.set(`${toolchain.language} ${toolchain.folder}`, toolchain);
    }
  }
  return [...found.values()];
}

async function goToolchain(place: Place): Promise<Toolchain | undefined> {
  const module = await nearest(place, ["go.mod"]);
  if (!module) return undefined;
  const minor = Number(/^go 1\.(\d+)/m.exec(module.text)?.[1]);
  const file =
    (await nearest(place, [".go-version"], /\d/)) ?? (minor >= FIRST_GO_WITH_TOOLCHAINS ? module : undefined);
  const version: Record<string, string> = file ? { "go-version-file": file.path } : { "go-version": "stable" };
  const isVendored = await place.files.exists(fromTop(module.folder, "vendor/modules.txt"));
  return {
    language: "Go",
    action: { uses: SETUP_GO, with: { ...version, cache: false } },
    prepare: [],
    install: isVendored ? [] : ["go mod download"],
    folder: module.folder,
    ownStep: /setup-go|\bgo (?:mod|build|install)\b/,
  };
}

/** A hosted runner has rustup, with the stable toolchain. */
async function rustToolchain(place: Place): Promise<Toolchain | undefined> {
  if (!(await place.files.exists(fromTop(place.root, "Cargo.toml")))) return undefined;
  const lock = await nearest(place, ["Cargo.lock"]);
  const namesVersion = await nearest(place, ["rust-toolchain.toml", "rust-toolchain"]);
  return {
    language: "Rust",
    prepare: namesVersion ? ["rustup toolchain install"] : [],
    install: [lock ? "cargo fetch --locked" : "cargo fetch"],
    folder: lock?.folder ?? place.root,
    ownStep: /rust-toolchain|\b(?:rustup|cargo)\b/,
  };
}
