import pLimit from "p-limit";
import { expect, test } from "vitest";
import type { Fault } from "../support/fake-github.js";
import { answers, respondTo } from "../support/review.js";
import { type Scene, useForge } from "../support/scene.js";
import { judgedUnits } from "../support/spelling.js";

const stage = useForge();

// By default only the requests that write are failed. With AI_TASKS_TEST_FAULTS=all, each request is, in each way.
const ALL = process.env.AI_TASKS_TEST_FAULTS === "all";
const WRITES = /^(POST|PATCH) |^GIT git-receive-pack/;

/** `passes` says that the job gets over it. A 400 is never sent again, so it stands for a fault that outlasts all tries. */
const FAULTS: (Fault & { passes: boolean })[] = [
  { status: 400, passes: false },
  ...(ALL
    ? [
        { status: 502, passes: true },
        { status: "drop" as const, carriedOut: true, passes: true },
      ]
    : []),
];

type Job = {
  prepare(scene: Scene): Promise<unknown>;
  /** Gives its exit code. */
  run(scene: Scene): Promise<number>;
};

const night = async (scene: Scene) => (await scene.attempt()).code;

const JOBS: Record<string, Job> = {
  "a first night": { prepare: async () => {}, run: night },
  "a later night": {
    async prepare(scene) {
      await scene.night();
      await scene.hosted.push("main", { "docs/c.md": "It occured.\n" });
    },
    run: night,
  },
  respond: {
    async prepare(scene) {
      await scene.night();
      await scene.hosted.comment(1, "wanda", "/reject docs/a.md A name.");
    },
    run: async (scene) => (await respondTo(scene.hosted, { id: 1 })).code,
  },
};

async function prepared(job: Job) {
  const scene = await stage();
  await job.prepare(scene);
  scene.hosted.remoteUrl = scene.hosted.httpUrl;
  scene.hosted.switches.needSignatures = ALL ? ["main"] : [];
  scene.hosted.requests.length = 0;
  return scene;
}

/** What reviewers have, and what was paid. */
async function resultOf(scene: Scene) {
  const ids = (text: string) => text.match(/\[[0-9a-f]{12}\]/g);
  const said = (await scene.said()).filter((body) => !body.startsWith("<!-- ai-tasks:waiting"));
  return {
    states: await scene.states(),
    changed: scene.changed(),
    listed: ids(await scene.body()),
    said: said.map((body) => [body.split("\n")[0], ids(body)]),
    judged: judgedUnits(scene.model.requests).sort(),
  };
}

test.for(Object.keys(JOBS))(
  "whichever request of %s fails, nothing is lost or done twice",
  { timeout: ALL ? 0 : undefined },
  async (name) => {
    const job = JOBS[name];
    const sound = await prepared(job);
    expect(await job.run(sound)).toBe(0);
    const [requests, expected] = [[...sound.hosted.requests], await resultOf(sound)];
    expect(expected.said).toHaveLength(name === "a first night" ? 0 : 1);

    const cases = requests.flatMap((request, skip) =>
      ALL || WRITES.test(request) ? FAULTS.map((fault) => ({ request, ...fault, skip })) : [],
    );
    expect(cases.length).toBeGreaterThan(2);
    const results = await pLimit(6).map(cases, async (fault) => {
      const scene = await prepared(job);
      scene.hosted.fail(/./, fault);
      const code = await job.run(scene);
      const nextCode = fault.passes ? code : await night(scene);
      return { fault, code: nextCode, ...(await resultOf(scene)) };
    });

    expect(results).toEqual(cases.map((fault) => ({ fault, code: 0, ...expected })));
  },
);

test("reviewers whom the forge failed to ask are asked by the next night, and not again", async () => {
  const scene = await stage(undefined, { pullRequest: { reviewers: ["wanda"] } });
  const asking = "POST /pulls/1/requested_reviewers";
  scene.hosted.fail(asking, { status: 403, headers: { "retry-after": "3600" } });
  expect([await night(scene), await scene.hosted.reviewers(1)]).toEqual([1, []]);

  await scene.night();
  await scene.night();

  expect(await scene.hosted.reviewers(1)).toEqual(["wanda"]);
  expect(scene.hosted.requests.filter((request) => request === asking)).toHaveLength(2);
});

test("two jobs at once answer each of 50 commands among 1,000 comments once, and each lists the comments once", async () => {
  const scene = await stage();
  await scene.night();
  const { hosted } = scene;
  for (let at = 0; at < 1000; at++) await hosted.comment(1, "wanda", at % 20 ? `Remark ${at}.` : "/dismiss docs/a.md");
  hosted.exchanges.length = 0;

  const jobs = await Promise.all([respondTo(hosted, { id: 1 }), respondTo(hosted, { id: 21 })]);

  expect([jobs.map(({ code }) => code), (await answers(hosted)).length]).toEqual([[0, 0], 50]);
  expect(scene.changed()).toEqual(["docs/b.md"]);
  const listings = hosted.exchanges.filter(({ asked }) => asked.route === "GET /issues/1/comments");
  expect(listings.flatMap(({ reply }) => reply.body).length).toBeLessThan(2400);
});
