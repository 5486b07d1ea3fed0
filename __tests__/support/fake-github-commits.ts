import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Reply } from "./fake-github-routes.js";
import type { Store } from "./fake-github-store.js";
import { git } from "./forge-git.js";

type Identity = { name: string; email: string; date?: string };
type Fields = Partial<{ message: string; tree: string; parents: string[]; author: Identity; committer: Identity }>;

const GITHUB = { name: "GitHub", email: "noreply@github.com" };
const SIGNATURE = "gpgsig -----BEGIN PGP SIGNATURE-----\n \n made-up\n -----END PGP SIGNATURE-----";

/** As on GitHub, a bot's commit is signed only if the request names neither an author nor a committer. */
export function createCommit(store: Store, signs: boolean, login: string, fields: Fields): Reply {
  const { message = "", tree = "", parents = [] } = fields;
  if (typeOf(store, tree) !== "tree") return { status: 422, body: { message: "Tree SHA does not exist" } };
  if (parents.some((parent) => typeOf(store, parent) !== "commit")) {
    return { status: 422, body: { message: "Parent SHA does not exist or is not a commit object" } };
  }
  const verified = signs && !fields.author && !fields.committer;
  const date = new Date().toISOString();
  const author = { date, ...(fields.author ?? { name: login, email: `${login}@users.noreply.github.com` }) };
  const committer = { date, ...(verified ? GITHUB : (fields.committer ?? author)) };
  const header = [
    `tree ${tree}`,
    ...parents.map((parent) => `parent ${parent}`),
    `author ${headerOf(author)}`,
    `committer ${headerOf(committer)}`,
    ...(verified ? [SIGNATURE] : []),
  ];
  const file = join(store.folder, "new-commit");
  writeFileSync(file, `${header.join("\n")}\n\n${message}`);
  const sha = git(store.folder, "hash-object", "-w", "-t", "commit", file);
  if (verified) store.verified.add(sha);
  const verification = { verified, reason: verified ? "valid" : "unsigned" };
  const named = (id: string) => ({ sha: id });
  return {
    status: 201,
    body: { sha, message, author, committer, tree: named(tree), parents: parents.map(named), verification },
  };
}

function headerOf({ name, email, date }: Required<Identity>): string {
  return `${name} <${email}> ${Math.floor(Date.parse(date) / 1000)} +0000`;
}

function typeOf(store: Store, id: string): string | undefined {
  try {
    return git(store.folder, "cat-file", "-t", id);
  } catch {
    return undefined;
  }
}
