import { fromTop } from "../../../core/paths.js";
import { readNodeProject } from "../../../tasks/node-scripts.js";
import { type Found, nearest, type Place, type Toolchain } from "./toolchain.js";

const SETUP_NODE = "actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0";

const MANAGER_OF_LOCK: Record<string, string> = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
  "npm-shrinkwrap.json": "npm",
};
/** The newest pnpm that reads each format of its lock file. */
const PNPM_FOR_LOCK: Record<string, string> = { "5.3": "6", "5.4": "7", "6.0": "8", "6.1": "8" };
// Newer Nodes come without Corepack, and older ones have one that cannot check today's signatures.
const COREPACK = ["npm install --global corepack", "corepack enable"];

type Manager = { name: string; pinned?: string; lock?: Found };

export async function nodeToolchain(place: Place): Promise<Toolchain | undefined> {
  if (!(await place.files.exists(fromTop(place.root, "package.json")))) return undefined;
  const manager = await findManager(place);
  // A cache that another job could have filled has no place in a job that may push.
  const inputs = { ...(await nodeVersion(place)), "package-manager-cache": false };
  return {
    language: "Node.js",
    action: { uses: SETUP_NODE, with: inputs },
    ...(await commandsOf(place, manager)),
    folder: manager.lock?.folder ?? place.root,
    ownStep: /setup-node|\b(?:npm|pnpm|yarn|bun)\b/,
  };
}

/** `packageManager` decides, since a project that changed its manager may have kept the old lock file. */
async function findManager(place: Place): Promise<Manager> {
  const manifest = await nearest(place, ["package.json"], /"packageManager"\s*:\s*"/);
  const [, named, pinned] = /"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)@(\d[\w.-]*)/.exec(manifest?.text ?? "") ?? [];
  const locks = Object.keys(MANAGER_OF_LOCK).filter((name) => !named || MANAGER_OF_LOCK[name] === named);
  const lock = await nearest(place, locks);
  return { name: named ?? MANAGER_OF_LOCK[lock?.name ?? ""] ?? "npm", pinned, lock };
}

async function commandsOf(place: Place, manager: Manager): Promise<Pick<Toolchain, "prepare" | "install">> {
  const { name, pinned, lock } = manager;
  const frozen = [`${name} install${lock ? " --frozen-lockfile" : ""}`];
  if (name === "npm") return { prepare: [], install: [lock ? "npm ci" : "npm install"] };
  if (name === "bun") return { prepare: [`npm install --global bun${pinned ? `@${pinned}` : ""}`], install: frozen };
  if (name === "pnpm") {
    const format = /^lockfileVersion: ['"]?([\d.]+)/m.exec(lock?.text ?? "")?.[1] ?? "";
    return {
      prepare: pinned ? COREPACK : [`npm install --global pnpm@${PNPM_FOR_LOCK[format] ?? "10"}`],
      install: frozen,
    };
  }
  const isClassic = pinned ? pinned.startsWith("1.") : !/^__metadata:/m.test(lock?.text ?? "");
  if (isClassic) return { prepare: pinned ? COREPACK : ["npm install --global yarn@1"], install: frozen };
  // Yarn 1 hands over to a later Yarn that the project has committed.
  const program = (await nearest(place, [".yarnrc.yml"], /^yarnPath:/m)) ? "yarn@1" : "@yarnpkg/cli-dist";
  return {
    prepare: pinned ? COREPACK : [`npm install --global ${program}`],
    install: [`yarn install ${lock ? "--immutable" : "--no-immutable"}`],
  };
}

async function nodeVersion(place: Place): Promise<Record<string, string>> {
  const file =
    (await nearest(place, [".nvmrc", ".node-version"], /\S/)) ??
    (await nearest(place, [".tool-versions"], /^node(?:js)?\s/m));
  if (file) return { "node-version-file": file.path };
  const { volta, engines } =
    (await readNodeProject(place.files.below(place.root)).catch(() => undefined))?.manifest ?? {};
  const namesVersion = Object(volta).node ?? Object(engines).node;
  return namesVersion ? { "node-version-file": fromTop(place.root, "package.json") } : { "node-version": "lts/*" };
}
