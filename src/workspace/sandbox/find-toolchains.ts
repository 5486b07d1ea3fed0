import { existsSync, readlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Env } from "../../core/env.js";
import { absolutePathsIn, entriesIn, isInside, isProgram, pathWithin, realPath } from "../disk-paths.js";

const words = (text: string): string[] => text.trim().split(/\s+/);

// Where a manager keeps its login beside its packages, as Cargo, Maven and RubyGems do, only the packages are named.
const TOOLCHAINS_IN_HOME = words(`
  .nvm .fnm .volta .nodenv .bun/bin .deno/bin .yarn/berry/cache .local/share/fnm .local/share/pnpm .cache/node/corepack
  .cache/ms-playwright .cache/puppeteer .cache/Cypress
  .pyenv .virtualenvs .conda/envs .local/lib .local/pipx .local/share/pipx .local/share/virtualenvs
  .local/share/uv/python .local/share/uv/tools .local/share/hatch/env .cache/pypoetry/virtualenvs
  .rustup .cargo/bin .cargo/registry .cargo/git go/bin go/pkg/mod
  .sdkman/candidates .m2/repository .m2/wrapper .gradle/jdks .nuget/packages .pub-cache/hosted
  .rbenv .rvm .rubies .gem/ruby .local/share/gem/ruby
  .asdf .tool-versions .local/share/mise
`);

/** Variables that name a toolchain's directory, each with the subdirectories that commands need ("" for all of it). */
export const TOOLCHAIN_VARIABLES: ReadonlyMap<string, readonly string[]> = new Map([
  ...words(`
    RUNNER_TOOL_CACHE LD_LIBRARY_PATH PKG_CONFIG_PATH ASDF_DATA_DIR MISE_DATA_DIR
    NODE_PATH NVM_DIR NODENV_ROOT VOLTA_HOME PNPM_HOME COREPACK_HOME PLAYWRIGHT_BROWSERS_PATH
    VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYTHONPATH UV_PYTHON_INSTALL_DIR
    RUSTUP_HOME GOROOT GOMODCACHE JAVA_HOME M2_HOME ANDROID_HOME DOTNET_ROOT RBENV_ROOT GEM_HOME GEM_PATH
    SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE CURL_CA_BUNDLE
  `).map((name): [string, string[]] => [name, [""]]),
  ["CARGO_HOME", ["bin", "registry", "git"]],
  ["GOPATH", ["bin", "pkg/mod"]],
  ["BUN_INSTALL", ["bin"]],
  ["PYTHONUSERBASE", ["bin", "lib"]],
]);

const SYSTEM_BIN = /^(\/usr)?\/s?bin\/?$/;

const CREDENTIALS =
  /^(\.git|\.env(\..*|rc)?|\.?(npmrc|netrc|pypirc|condarc|mambarc|yarnrc(\.yml)?|gitconfig|git-credentials)|pip\.conf|\.?credentials.*|auth\.(json|toml|conf(\.d)?)|gradle\.properties)$/;

/** The files of a toolchain, or of `/etc`, that are known to hold logins. */
export function credentialsIn(folder: string): string[] {
  // Each version that a manager has installed has settings of its own.
  const versions = ["versions", "versions/node", "envs"].flatMap((name) => pathsIn(join(folder, name)));
  return [folder, ...versions]
    .flatMap((prefix) => [...pathsIn(prefix), ...pathsIn(join(prefix, "etc"))])
    .filter((path) => CREDENTIALS.test(basename(path)));
}

function pathsIn(folder: string): string[] {
  return entriesIn(folder).map(({ name }) => join(folder, name));
}

type ToolchainSearch = {
  env: Env;
  checkout: string;
  homes: readonly string[];
  /** What installed dependencies link to outside the checkout, such as the interpreter of a virtual environment. */
  linkTargets: readonly string[];
  /** Directories that commands see anyway. */
  system: readonly string[];
  /** Real paths of directories that hold private things. Neither they nor what lies above them is a toolchain. */
  personal: readonly string[];
};

/** The files and directories, outside the system's own, that commands need in order to run the user's programs. */
export function findToolchains({ env, checkout, homes, linkTargets, system, personal }: ToolchainSearch): string[] {
  const containsPersonal = (path: string): boolean =>
    personal.some((folder) => isInside(realPath(path) ?? path, folder));
  const isSystem = (path: string): boolean =>
    system.some((folder) => isInside(folder, path)) && !personal.some((folder) => isInside(folder, path));
  // A link in the checkout is the repository's, and must not open what it points at.
  const pathsNamedBy = (variable: string): string[] =>
    absolutePathsIn(env[variable]).filter((path) => pathWithin(checkout, path) === undefined);

  const inHomes = homes.flatMap((home) => TOOLCHAINS_IN_HOME.map((name) => join(home, name)));
  const inVariables = [...TOOLCHAIN_VARIABLES].flatMap(([variable, subdirectories]) =>
    pathsNamedBy(variable).flatMap((path) => subdirectories.map((name) => join(path, name))),
  );
  const onPath = pathsNamedBy("PATH").filter((folder) => !containsPersonal(folder));
  // People link a version manager's programs into /usr/local/bin.
  const linksOnPath = onPath.filter((folder) => !SYSTEM_BIN.test(folder)).flatMap(linksIn);
  const behindLinks = [...linksOnPath, ...linkTargets].flatMap(linkChain);
  // Task code may start the Node that it runs on.
  const programs = [process.execPath, ...linkTargets, ...behindLinks].filter(isProgram);
  const programFolders = new Set([...onPath, ...programs.map((path) => dirname(path))]);
  const installations = [...programFolders].map(installationOf).filter((folder) => folder !== undefined);

  const found = new Set([...inHomes, ...inVariables, ...onPath, ...linkTargets, ...programs, ...installations]);
  return [...found].filter((path) => {
    const real = realPath(path);
    if (!real) return false;
    const isVisibleAnyway = isSystem(path) && isSystem(real);
    return !isVisibleAnyway && !containsPersonal(path);
  });
}

function linksIn(folder: string): string[] {
  const links = entriesIn(folder).filter((entry) => entry.isSymbolicLink());
  return links.map(({ name }) => join(folder, name));
}

/** Each path that a link leads through. Empty for what is no link. */
function linkChain(path: string): string[] {
  const real = realPath(path);
  const parent = realPath(dirname(path));
  if (!real || !parent || real === join(parent, basename(path))) return [];
  const next = resolve(parent, readlinkSync(path));
  return [next, ...linkChain(next)];
}

/**
 * The directory that holds a folder of programs and their libraries. Undefined for the `bin` of one of the user's other
 * projects, whose files commands must not see.
 */
function installationOf(folder: string): string | undefined {
  const nodeModules = /^.*?\/node_modules(?=\/|$)/.exec(folder)?.[0];
  if (nodeModules) return nodeModules;
  const prefix = dirname(folder);
  const has = (name: string): boolean => existsSync(join(prefix, name));
  const isInstalled = /^(s?bin|condabin|shims)$/.test(basename(folder)) && ["lib", "libexec"].some(has) && !has(".git");
  return isInstalled ? prefix : undefined;
}
