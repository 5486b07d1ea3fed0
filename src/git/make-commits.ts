import { messageOf, UserError } from "../core/errors.js";
import { FILE_MODE, type FileEntry } from "../core/snapshot.js";
import { dataCommand } from "./fast-import.js";
import type { Store } from "./private-store.js";
import type { Commit } from "./read-history.js";
import { git, gitList, withConfig } from "./run-git.js";

export type Person = { name: string; email: string };

/** A file in a commit: new content, an object that the store has, or null for none. */
export type FileEdit = { path: string; to: { content: string; mode?: string } | FileEntry | null };

/** A commit that is still to be made. */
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
  committer: Person,
): Promise<string> {
  if (parent && drafts.length === 0) return parent;
  const signature = signatureOf(committer);
  const ref = `refs/built/${crypto.randomUUID()}`;
  const commands: (string | Buffer)[] = [];
  for (const [index, { message, edits, tree, merges = [], author = signature }] of drafts.entries()) {
    commands.push(`commit ${ref}\nmark :${index + 1}\nauthor ${author}\ncommitter ${signature}\n`);
    commands.push(dataCommand(message));
    if (index === 0 && parent) commands.push(`from ${parent}\n`);
    for (const merge of merges) commands.push(`merge ${merge}\n`);
    if (tree) commands.push(`M 040000 ${tree} ""\n`);
    // Removals go first, since a file may give way to a directory of the same name.
    const removals = edits.filter(({ to }) => !to);
    const writes = edits.filter(({ to }) => to);
    for (const edit of [...removals, ...writes]) commands.push(...fileCommands(edit));
  }
  commands.push(`\nget-mark :${drafts.length}\n`);
  const input = Buffer.concat(commands.map((command) => Buffer.from(command)));
  return git(store, ["fast-import", "--quiet", "--date-format=raw-permissive"], { input });
}

/** A person and the present time, as a commit's header has them. */
function signatureOf({ name, email }: Person): string {
  const clean = (text: string): string => text.replace(/[<>\n]/g, "");
  return `${clean(name)} <${clean(email)}> ${Math.floor(Date.now() / 1000)} +0000`;
}

function fileCommands({ path, to }: FileEdit): (string | Buffer)[] {
  if (!to) return [`D ${quotePath(path)}\n`];
  if ("content" in to) return [`M ${to.mode ?? FILE_MODE} inline ${quotePath(path)}\n`, dataCommand(to.content)];
  return [`M ${to.mode} ${to.id} ${quotePath(path)}\n`];
}

function quotePath(path: string): string {
  // fast-import would take these, and the forge's checkout of them could write outside the working tree.
  if (/(^|\/)(\.\.?|\.git|)(\/|$)/i.test(path)) throw new Error(`${JSON.stringify(path)} cannot be committed.`);
  return `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

/** Makes a chain of new commits again, signed as the checkout is set up to sign, and gives the last. */
export async function sign(store: Store, chain: readonly Commit[], committer: Person): Promise<string | undefined> {
  const signedIds = new Map<string, string>();
  const { cwd, env } = store.overlay(store.scratch("index"));
  for (const { id, tree, parents, author, message } of chain) {
    const [, name, email, date] = /^(.*) <(.*)> (.*)$/.exec(author) ?? [];
    const identity = {
      GIT_AUTHOR_NAME: name,
      GIT_AUTHOR_EMAIL: email,
      GIT_AUTHOR_DATE: date,
      GIT_COMMITTER_NAME: committer.name,
      GIT_COMMITTER_EMAIL: committer.email,
    };
    const args = ["commit-tree", "-S", tree, ...parents.flatMap((parent) => ["-p", signedIds.get(parent) ?? parent])];
    const signedId = await git({ cwd, env: { ...env, ...identity } }, args, { input: message }).catch(
      (error: unknown) => {
        const advice = "The checkout sets commit.gpgSign, so give it a key that works, or switch that off.";
        throw new UserError(`Could not sign a commit: ${messageOf(error)}\n${advice}`, { cause: error });
      },
    );
    signedIds.set(id, signedId);
  }
  return signedIds.get(chain.at(-1)?.id ?? "");
}

export type Merged = { tree: string; conflicts: string[] };

export async function mergeCommits(store: Store, ours: string, theirs: string): Promise<Merged> {
  // Following a renamed directory would move a new file to where nothing checked it.
  const context = { cwd: store.cwd, env: withConfig(store.env, [["merge.directoryRenames", "false"]]) };
  const options = ["--write-tree", "--name-only", "--no-messages", "--allow-unrelated-histories", "-z"];
  const [tree = "", ...conflicts] = await gitList(context, ["merge-tree", ...options, ours, theirs], { allow: [1] });
  return { tree, conflicts: [...new Set(conflicts)].filter(Boolean) };
}
