import { alternativesOf, matcher } from "../core/globs.js";
import { lazy } from "../core/lazy.js";
import { fromRoot } from "../core/paths.js";
import type { Instance } from "./instance.js";

/** Each is tried at the start of a file's name, or of any folder above it, and must reach the path's end. */
const WELL_KNOWN = [
  /\.env(?:[._-][^/]*)?|[^/]*\.env|\.envrc|\.flaskenv|\.dev\.vars|\.secrets/,
  /[^/]*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|ovpn|tfvars|tfvars\.json|tfstate)/,
  /id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*|ssh_host_\w+_key/,
  /[._]netrc|\.(?:npmrc|pypirc|pgpass|my\.cnf|htpasswd|git-credentials|dockercfg|s3cfg|boto|vault-token|vault[_-]pass\w*)/,
  /\.?credentials|kubeconfig|(?:[^/]*[._-]|\.)?(?:secrets?|credentials)\.(?:json|ya?ml|toml|ini|properties|xml|csv)/,
  /(?:client_secret|service[_-]?account|[^/]*firebase-adminsdk)[^/]*\.json/,
  /\.(?:ssh|aws|gnupg|kube|secrets)\/.*|\.docker\/config\.json/,
];
const SECRET_FILE = new RegExp(`(?:^|/)(?:${WELL_KNOWN.map(({ source }) => source).join("|")})$`, "is");
/** These show which settings there are, and docs often refer to them. */
const WITHOUT_VALUES = /(?:^|[/._-])(?:example|sample|template|dist|schema)(?:\.\w+)?$/i;
/** These are named or placed like secret files, but are meant to be published. */
const PUBLIC = /(?:^|\/)(?:\.(?:github|gitea|forgejo)\/workflows\/[^/]*\.ya?ml|\.aws\/[^/]*task-?def[^/]*\.json)$/;
/** A copy is as secret as its original. */
const COPY_SUFFIX = /(?:~|(?:\.\d+)?\.(?:bak|backup|old|orig|save))$/i;
const HARMLESS_EXTENSIONS = new Set(["md", "mdx", "pub", "js", "mjs", "cjs", "ts", "mts", "cts"]);

export function isSecretFile(path: string): boolean {
  if (HARMLESS_EXTENSIONS.has(path.slice(path.lastIndexOf(".") + 1))) return false;
  const original = path.replace(COPY_SUFFIX, "");
  return SECRET_FILE.test(original) && !WITHOUT_VALUES.test(original) && !PUBLIC.test(original);
}

/**
 * Tells, by a path from the top, whether a file is kept from the model. A task names a secret file with a glob that is
 * itself about such files, as `.env` and `certs/*.pem` are. That `**` matches it too does not count.
 */
export function keptFromModel({ root, include, context, writes, sandbox }: Instance): (path: string) => boolean {
  const globs = [...include, ...context, ...writes, ...sandbox.read];
  const isNamed = lazy(() => matcher(globs.flatMap(alternativesOf).filter(namesSecretFiles)));
  return (path) => isSecretFile(path) && !isNamed()(fromRoot(root, path) ?? path);
}

function namesSecretFiles(glob: string): boolean {
  return isSecretFile(glob.replace(/^!/, "").replace(/[*\\]/g, ""));
}
