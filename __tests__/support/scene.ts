import { afterAll, beforeAll, expect } from "vitest";
import { type FakeRepository, startFakeGitHub } from "./fake-github.js";
import type { HostedRepository, TestForge } from "./forge.js";
import { git } from "./forge-git.js";
import { BRANCH, night, personClone, remoteGit, runnerClone } from "./hosted.js";
import { type ModelRequest, type Script, type ScriptedModel, startModel } from "./model.js";
import { type Files, type Repo, type RunOptions, scratchFolder } from "./repo.js";
import { judgedUnits, proofreader, spellingTask } from "./spelling.js";

export const STATE = ".ai-tasks/spelling";
export const JOURNAL = `refs/${BRANCH}/journal`;
export const TWO_TYPOS = { "docs/a.md": "Read teh guide.\n", "docs/b.md": "A wierd page.\n", "docs/c.md": "Fine.\n" };

/** A hosted repository with the spelling task and its model, and short ways to act on it and to look at it. */
export class Scene<Hosted extends HostedRepository = FakeRepository> {
  model: ScriptedModel;
  private interruption?: () => Promise<unknown>;
  private mirror?: string;

  private constructor(readonly hosted: Hosted) {}

  static async on<Hosted extends HostedRepository>(
    forge: TestForge<Hosted>,
    files: Record<string, string>,
    script: Script,
  ) {
    const scene = new Scene(await forge.createRepository(files));
    await scene.hosted.addUser("wanda", "write");
    scene.model = await startModel(async (request: ModelRequest) => {
      const interruption = scene.interruption;
      scene.interruption = undefined;
      await interruption?.();
      return script(request);
    });
    return scene;
  }

  /** A night that may go wrong. `judged` names each unit that the model judged, once. */
  async attempt(options: RunOptions = {}) {
    const before = this.model.requests.length;
    const result = await night(this.hosted, { model: this.model, ...options });
    await this.hosted.settle();
    return { ...result, judged: [...new Set(judgedUnits(this.model.requests.slice(before)))].sort() };
  }

  async night(options: RunOptions = {}) {
    const result = await this.attempt(options);
    expect(result).toMatchObject({ problems: [], code: 0 });
    return result;
  }

  /** Holds the next request to the model until this is done. */
  whileJudging(action: () => Promise<unknown>) {
    this.interruption = action;
  }

  /** A maintainer comments, and the companion workflow runs. */
  async command(number: number, body: string) {
    const id = await this.hosted.comment(number, "wanda", body);
    const payload = { issue: { number, pull_request: {} }, comment: { id } };
    const ended = await (await runnerClone(this.hosted)).action({}, { event: "issue_comment", payload });
    expect(ended.result).toMatchObject({ ok: true, problems: [] });
    await this.hosted.settle();
  }

  /** A person works in a clone of a branch, and force-pushes it. */
  async person(branch: string, work: (repo: Repo) => unknown) {
    const repo = await personClone(this.hosted, branch);
    await work(repo);
    await remoteGit(repo, "push", "-q", "--force", "origin", `HEAD:refs/heads/${branch}`);
    await this.hosted.settle();
  }

  commit(branch: string, files: Files, message = "A person's edit") {
    return this.person(branch, (repo) => repo.commit(files, message));
  }

  /** git in the forge's repository, or in an up-to-date copy of it. */
  git(...args: string[]) {
    if ("folder" in this.hosted) return git(this.hosted.folder as string, ...args);
    if (!this.mirror) {
      this.mirror = scratchFolder();
      git(this.mirror, "init", "-q", "--bare");
    }
    git(this.mirror, "fetch", "-q", "--prune", this.hosted.authUrl, "+refs/*:refs/*");
    return git(this.mirror, ...args);
  }

  /** Empty for a ref that does not exist. A name that does not start with refs/ is a branch's. */
  tip(ref = BRANCH) {
    return this.git("for-each-ref", "--format=%(objectname)", ref.startsWith("refs/") ? ref : `refs/heads/${ref}`);
  }

  /** Without its last line end. */
  read(path: string, branch = BRANCH) {
    return this.git("show", `refs/heads/${branch}:${path}`);
  }

  /** The files that the pull request changes, apart from the state. */
  changed(branch = BRANCH, base = "main") {
    const paths = this.git("diff", "--name-only", `refs/heads/${base}...refs/heads/${branch}`).split("\n");
    return paths.filter((path) => path && !path.includes(".ai-tasks/"));
  }

  /** The branch's own commits, oldest first. */
  log(format = "%s", branch = BRANCH) {
    const range = `refs/heads/main..refs/heads/${branch}`;
    return this.git("log", "-z", "--reverse", "--topo-order", `--format=${format}`, range).split("\0").slice(0, -1);
  }

  isMergeable(branch = BRANCH, base = "main") {
    try {
      return Boolean(this.git("merge-tree", "--write-tree", `refs/heads/${base}`, `refs/heads/${branch}`));
    } catch {
      return false;
    }
  }

  findings(branch = BRANCH, directory = STATE) {
    return JSON.parse(this.read(`${directory}/open.json`, branch));
  }

  idOf(quote: string): string {
    return this.findings().find((finding) => finding.quote === quote).id;
  }

  async states() {
    return (await this.hosted.pullRequests()).map(({ state }) => state);
  }

  async body(number = 1) {
    return (await this.hosted.pullRequests())[number - 1].body;
  }

  /** What the product has posted. */
  async said(number = 1) {
    return (await this.hosted.comments(number)).filter(({ author }) => author !== "wanda").map(({ body }) => body);
  }
}

/** Starts a forge for the tests of a file, and gives the way to set a scene on it. */
export function useForge<Hosted extends HostedRepository = FakeRepository>(
  start = startFakeGitHub as unknown as () => Promise<TestForge<Hosted>>,
) {
  let forge: TestForge<Hosted>;
  beforeAll(async () => {
    forge = await start();
  });
  afterAll(() => forge?.stop());
  return (files: Record<string, string> = TWO_TYPOS, settings = {}, script = proofreader()) =>
    Scene.on(forge, { ...spellingTask(settings), ...files }, script);
}
