import { matcher } from "../core/globs.js";
import { fromRoot } from "../core/paths.js";
import type { Instance } from "./instance.js";

/** Each is tried at the start of a file's name, or of any folder above it, and must reach the path's end. */
const WELL_KNOWN = [
  /\.env(?:[.-][^/]*)?|[^/]*\.env|\.envrc|\.dev\.vars|\.secrets/,
  /[^/]*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|ovpn|tfvars|tfvars\.json|tfstate|tfstate\.backup)/,
  /id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*|ssh_host_\w+_key/,
  /[._]netrc|\.(?:npmrc|pypirc|pgpass|my\.cnf|htpasswd|git-credentials|dockercfg|s3cfg|boto|vault-token|vault[_-]pass\w*)/,
  /\.?credentials|kubeconfig|(?:[^/]*[._-]|\.)?(?:secrets?|credentials)\.(?:json|ya?ml|toml|ini|properties|xml)/,
  /(?:client_secret|service[_-]?account)[^/]*\.json/,
  /\.(?:ssh|aws|gnupg|kube|secrets)\/.*|\.docker\/config\.json/,
];
const SECRET_FILE = new RegExp(`(?:^|/)(?:${WELL_KNOWN.map(({ source }) => source).join("|")})$`, "is");
/** These show which settings there are, and docs often refer to them. */
const WITHOUT_VALUES = /(?:^|[/._-])(?:example|sample|template|dist|schema)(?:\.\w+)?$/i;
const HARMLESS_EXTENSIONS = new Set(["md", "mdx", "pub", "js", "mjs", "cjs", "ts", "mts", "cts"]);

export function isSecretFile(path: string): boolean {
  if (HARMLESS_EXTENSIONS.has(path.slice(path.lastIndexOf(".") + 1))) return false;
  return SECRET_FILE.test(path) && !WITHOUT_VALUES.test(path);
}

/**
 * Tells, by a path from the top, whether a file is kept from the model. A task names a secret file with a glob that is
 * itself about such files, as `.env` and `certs/*.pem` are. That `**` matches it too does not count.
 */
export function keptFromModel({ root, include, context, writes, sandbox }: Instance): (path: string) => boolean {
  const naming = [...include, ...context, ...writes, ...sandbox.read].flatMap(alternativesOf).filter(namesSecretFiles);
  const isNamed = matcher(naming);
  return (path) => isSecretFile(path) && !isNamed(fromRoot(root, path) ?? path);
}

function namesSecretFiles(glob: string): boolean {
  return isSecretFile(glob.replace(/^!/, "").replace(/[*\\]/g, ""));
}

/** The globs that one with braces stands for. */
function alternativesOf(glob: string): string[] {
  const [, head, choices, tail] = /^(.*)\{([^{}]*)\}(.*)$/s.exec(glob) ?? [];
  return choices === undefined ? [glob] : choices.split(",").flatMap((choice) => alternativesOf(head + choice + tail));
}
