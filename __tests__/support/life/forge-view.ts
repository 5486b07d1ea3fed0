import { parse } from "yaml";
import { BRANCH } from "../hosted.js";
import { type Scene, STATE } from "../scene.js";
import { mapPages, type Pages, typosIn } from "./pages.js";

/** An entry of `open.json`. */
export type Finding = { id: string; typo: string; page: string; fixedAt?: string };

/** The pages and the state files of one commit. */
export type Commit = {
  id: string;
  pages: Pages;
  findings: Finding[];
  /** The typo that each file in `decisions/` quotes. */
  rejected: string[];
  baseline: Record<string, string>;
};

export type View = Awaited<ReturnType<ForgeViewer["look"]>>;

/** Reads what a person can see in the forge's repository. That leaves out the ledger and the journal. */
export class ForgeViewer {
  private readonly commits = new Map<string, Commit>();

  /** The numbers of the pull requests whose merge was reverted. They count as closed. */
  readonly reverted = new Set<number>();

  constructor(private readonly scene: Scene) {}

  async look() {
    const rows = this.scene.git("show-ref", "--head").split("\n");
    const tips = new Map(rows.map((row) => row.split(" ").reverse() as [string, string]));
    const pullRequests = await this.scene.hosted.pullRequests();
    const latest = pullRequests.at(-1);
    return {
      base: this.commit(tips.get("HEAD")) as Commit,
      branch: this.commit(tips.get(`refs/heads/${BRANCH}`)),
      /** The last commit of the latest pull request, which stays when that ends. */
      head: this.commit(tips.get(`refs/pull/${latest?.number}/head`)),
      states: pullRequests.map(({ state }) => state),
      latest: latest && { number: latest.number, state: this.reverted.has(latest.number) ? "closed" : latest.state },
      isOpen: latest?.state === "open",
    };
  }

  commit(id: string | undefined) {
    if (id === undefined) return undefined;
    if (!this.commits.has(id)) this.commits.set(id, this.read(id));
    return this.commits.get(id);
  }

  private read(id: string): Commit {
    const files = this.files(id, ["docs", `${STATE}/open.json`, `${STATE}/baseline.json`, `${STATE}/decisions`]);
    const findings: Finding[] = JSON.parse(files[`${STATE}/open.json`] ?? "[]").map((finding) => ({
      id: finding.id,
      typo: typosIn(finding.quote)[0],
      page: finding.unit,
      fixedAt: finding.fix?.fixedAt,
    }));
    const decisions = Object.keys(files).filter((path) => path.startsWith(`${STATE}/decisions/`));
    return {
      id,
      pages: mapPages((page) => files[page]),
      findings: findings.sort((a, b) => a.typo.localeCompare(b.typo, "en")),
      rejected: decisions.flatMap((path) => typosIn(parse(files[path]).quote)).sort(),
      baseline: JSON.parse(files[`${STATE}/baseline.json`] ?? "{}"),
    };
  }

  /** A search for the empty string prints every file with one call of git. */
  private files(commit: string, paths: string[]) {
    const files: Record<string, string> = {};
    for (const row of this.scene.git("grep", "-z", "", commit, "--", ...paths).split("\n")) {
      const [path, line] = row.slice(`${commit}:`.length).split("\0");
      files[path] = `${files[path] ?? ""}${line}\n`;
    }
    return files;
  }
}
