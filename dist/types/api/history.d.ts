/** A file that a commit added, changed or removed. A renamed file is one removed and one added. */
export type FileChange = {
/** From the top of the repository. */
path: string;
/** Git's id of the content, which `History.read` takes. Undefined where there was no file. */
before?: string;
after?: string;
};
/** A commit of the branch itself. A merge stands for all that it brought in. */
export type Commit = {
id: string;
subject: string;
changes: readonly FileChange[];
};
/**
* The commits that led to the run's files, as far back as 5,000. What a shallow clone lacks is fetched when it is asked
* for, and never into that clone. Nothing that is read here makes a unit due.
*/
export type History = {
/** Newest first. There are fewer than `count` where the history ends, or if `fetchFailed`. */
latest(count: number): Promise<{
commits: Commit[];
fetchFailed: boolean;
}>;
/** The commits after one, such as `previous.commit`, newest first. Undefined if they cannot be had. */
since(commit: string): Promise<Commit[] | undefined>;
/** How the files differ from the newest commit: by work that is not committed, and by fixes. */
uncommitted(): Promise<FileChange[]>;
/**
* The text for each `before` or `after` id, from one fetch at most. What is not text has no entry. Undefined if the
* fetch fails.
*/
read(ids: readonly string[]): Promise<Map<string, string> | undefined>;
};
