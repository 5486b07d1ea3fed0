import { existsSync, readlinkSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import type { Env } from "../../git/run-git.js";
import { entriesIn, isInside, isProgram, pathWithin, realPath } from "../disk-paths.js";

const words = (text: string): string[] => text.trim().split(/\s+/);

// Where a manager keeps its login beside its packages, as Cargo, Maven and RubyGems do, only the packages are named.
const IN_HOME = words(`
  .nvm .fnm .volta .nodenv .bun/bin .deno/bin .yarn/berry/cache .local/share/fnm .local/share/pnpm .cache/node/corepack
  .cache/ms-playwright .cache/puppeteer .cache/Cypress
  .pyenv .virtualenvs .conda/envs .local/lib .local/pipx .local/share/pipx .local/share/virtualenvs
  .local/share/uv/python .local/share/uv/tools .local/share/hatch/env .cache/pypoetry/virtualenvs
  .rustup .cargo/bin .cargo/registry .cargo/git go/bin go/pkg/mod
  .sdkman/candidates .m2/repository .m2/wrapper .gradle/jdks .nuget/packages .pub-cache/hosted
  .rbenv .rvm .rubies .gem/ruby .local/share/gem/ruby
  .asdf .tool-versions .local/share/mise
`);

/** Variables that name toolchains, each with the parts that commands need of what it names. */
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

export function pathsOf(variable: string | undefined): string[] {
  return (variable ?? "").split(delimiter).filter(isAbsolute);
}

function pathsIn(folder: string): string[] {
  return entriesIn(folder).map(({ name }) => join(folder, name));
}

export type Search = {
  env: Env;
  checkout: string;
  homes: readonly string[];
  /** What installed dependencies link to outside the checkout, such as the interpreter of a virtual environment. */
  linked: readonly string[];
  /** Directories that show anyway. */
  system: readonly string[];
  /** Real paths of directories that hold private things. Neither they nor what lies above them is a toolchain. */
  personal: readonly string[];
};

/** The files and directories, outside the system's own, that commands need in order to run the user's programs. */
export function findToolchains({ env, checkout, homes, linked, system, personal }: Search): string[] {
  const isTooWide = (path: string): boolean => personal.some((folder) => isInside(realPath(path) ?? path, folder));
  // A link in the checkout is the repository's, and must not open what it points at.
  const named = (variable: string): string[] =>
    pathsOf(env[variable]).filter((path) => pathWithin(checkout, path) === undefined);
  const folders = named("PATH").filter((folder) => !isTooWide(folder));
  // People link a version manager's programs into /usr/local/bin. Task code may start the Node that it runs on.
  const links = folders.filter((folder) => !/^(\/usr)?\/s?bin\/?$/.test(folder)).flatMap(linksIn);
  const programs = [process.execPath, ...linked, ...[...links, ...linked].flatMap(linkChain)].filter(isProgram);
  const found = [
    ...homes.flatMap((home) => IN_HOME.map((name) => join(home, name))),
    ...[...TOOLCHAIN_VARIABLES].flatMap(([name, parts]) =>
      named(name).flatMap((path) => parts.map((part) => join(path, part))),
    ),
    ...folders,
    ...linked,
    ...programs,
    ...[...new Set([...folders, ...programs.map((path) => dirname(path))])].flatMap(installationOf),
  ];
  const isSystem = (path: string): boolean =>
    system.some((folder) => isInside(folder, path)) && !personal.some((folder) => isInside(folder, path));
  return [...new Set(found)].filter((path) => {
    const real = realPath(path);
    return real && !(isSystem(path) && isSystem(real)) && !isTooWide(path);
  });
}

function linksIn(folder: string): string[] {
  return entriesIn(folder).flatMap((entry) => (entry.isSymbolicLink() ? join(folder, entry.name) : []));
}

/** Each path that a link leads through. Empty for what is no link. */
function linkChain(path: string): string[] {
  const [real, parent] = [realPath(path), realPath(dirname(path))];
  if (!real || !parent || real === join(parent, basename(path))) return [];
  const next = resolve(parent, readlinkSync(path));
  return [next, ...linkChain(next)];
}

/** What the programs in a folder were installed with. A `bin` in somebody's other project gives away none of it. */
function installationOf(folder: string): string[] {
  const modules = /^.*?\/node_modules(?=\/|$)/.exec(folder)?.[0];
  if (modules) return [modules];
  const prefix = dirname(folder);
  const has = (name: string): boolean => existsSync(join(prefix, name));
  const installed = /^(s?bin|condabin|shims)$/.test(basename(folder)) && ["lib", "libexec"].some(has) && !has(".git");
  return installed ? [prefix] : [];
}
