import { messageOf, UserError } from "../core/errors.js";
import { FILE_MODE, type FileEntry } from "../core/snapshot.js";
import { importData, type Store } from "./private-store.js";
import type { Commit } from "./read-history.js";
import { git, gitList, withConfig } from "./run-git.js";

export type Person = { name: string; email: string };

/** A file in a commit: new content, an object that the store has, or null for none. */
export type FileEdit = { path: string; to: { content: string; mode?: string } | FileEntry | null };

export type Draft = {
  message: string;
  edits: FileEdit[];
  /** The tree that the edits are made to. Default: the first parent's. */
  tree?: string;
  /** Further parents. */
  merges?: readonly string[];
  /** As a commit's header has it. Default: the committer. */
  author?: string;
};

/** Builds a chain of commits in one process, with no working tree, index or hooks, and gives the last. */
export async function commitChain(
  store: Store,
  parent: string | undefined,
  drafts: readonly Draft[],
  who: Person,
): Promise<string> {
  if (parent && drafts.length === 0) return parent;
  const clean = (text: string): string => text.replace(/[<>\n]/g, "");
  const committer = `${clean(who.name)} <${clean(who.email)}> ${Math.floor(Date.now() / 1000)} +0000`;
  const ref = `refs/built/${crypto.randomUUID()}`;
  const parts: (string | Buffer)[] = [];
  for (const [index, { message, edits, tree, merges = [], author = committer }] of drafts.entries()) {
    parts.push(`commit ${ref}\nmark :${index + 1}\nauthor ${author}\ncommitter ${committer}\n`, importData(message));
    if (index === 0 && parent) parts.push(`from ${parent}\n`);
    for (const merge of merges) parts.push(`merge ${merge}\n`);
    if (tree) parts.push(`M 040000 ${tree} ""\n`);
    // Removals go first, since a file may give way to a directory of the same name.
    for (const { path, to } of edits.toSorted((a, b) => Number(Boolean(a.to)) - Number(Boolean(b.to)))) {
      if (!to) parts.push(`D ${quoted(path)}\n`);
      else if ("content" in to)
        parts.push(`M ${to.mode ?? FILE_MODE} inline ${quoted(path)}\n`, importData(to.content));
      else parts.push(`M ${to.mode} ${to.id} ${quoted(path)}\n`);
    }
  }
  parts.push(`\nget-mark :${drafts.length}\n`);
  return git(store, ["fast-import", "--quiet", "--date-format=raw-permissive"], {
    input: Buffer.concat(parts.map((part) => Buffer.from(part))),
  });
}

function quoted(path: string): string {
  // fast-import would take these, and the forge's checkout of them could write outside the working tree.
  if (/(^|\/)(\.\.?|\.git|)(\/|$)/i.test(path)) throw new Error(`${JSON.stringify(path)} cannot be committed.`);
  return `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

/** Makes a chain of new commits again, signed as the checkout is set up to sign, and gives the last. */
export async function sign(store: Store, chain: readonly Commit[], who: Person): Promise<string | undefined> {
  const signed = new Map<string, string>();
  const { cwd, env } = store.overlay(store.scratch("index"));
  for (const { id, tree, parents, author, message } of chain) {
    const [, name, email, date] = /^(.*) <(.*)> (.*)$/.exec(author) ?? [];
    const identity = {
      GIT_AUTHOR_NAME: name,
      GIT_AUTHOR_EMAIL: email,
      GIT_AUTHOR_DATE: date,
      GIT_COMMITTER_NAME: who.name,
      GIT_COMMITTER_EMAIL: who.email,
    };
    const args = ["commit-tree", "-S", tree, ...parents.flatMap((parent) => ["-p", signed.get(parent) ?? parent])];
    const made = await git({ cwd, env: { ...env, ...identity } }, args, { input: message }).catch((error: unknown) => {
      const advice = "The checkout sets commit.gpgSign, so give it a key that works, or switch that off.";
      throw new UserError(`Could not sign a commit: ${messageOf(error)}\n${advice}`, { cause: error });
    });
    signed.set(id, made);
  }
  return signed.get(chain.at(-1)?.id ?? "");
}

export type Merged = { tree: string; conflicts: string[] };

export async function mergeCommits(store: Store, ours: string, theirs: string): Promise<Merged> {
  // Following a renamed directory would move a new file to where nothing checked it.
  const place = { cwd: store.cwd, env: withConfig(store.env, [["merge.directoryRenames", "false"]]) };
  const args = [
    "merge-tree",
    "--write-tree",
    "--name-only",
    "--no-messages",
    "--allow-unrelated-histories",
    "-z",
    ours,
    theirs,
  ];
  const [tree = "", ...conflicts] = await gitList(place, args, { allow: [1] });
  return { tree, conflicts: [...new Set(conflicts)].filter(Boolean) };
}
