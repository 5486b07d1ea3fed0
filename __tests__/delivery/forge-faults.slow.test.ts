import pLimit from "p-limit";
import { expect, test } from "vitest";
import { answers, respondTo } from "../support/review.js";
import { type Scene, useForge } from "../support/scene.js";
import { judgedUnits } from "../support/spelling.js";

const stage = useForge();

// The whole search takes many minutes, so by default only a part runs. AI_TASKS_TEST_FAULTS=all runs it all, with signing.
const ALL = process.env.AI_TASKS_TEST_FAULTS === "all";
const PATIENCE = ALL ? { timeout: 0 } : {};
const WRITES = /^(POST|PATCH) |^GIT git-receive-pack/;
/** A call of git takes several requests, and this is the first. */
const OTHER_CALLS = /^GET |^GIT info\/refs/;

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

/** The requests and the result of a job that meets no fault. */
async function withoutFault(name: string) {
  const scene = await prepared(JOBS[name]);
  expect(await JOBS[name].run(scene)).toBe(0);
  const [requests, expected] = [[...scene.hosted.requests], await resultOf(scene)];
  expect(expected.said).toHaveLength(name === "a first night" ? 0 : 1);
  return { requests, expected };
}

test("a job gets over a 502 at each of its reads, and a lost answer to each of its writes", PATIENCE, async () => {
  const check = async (name: string) => {
    const { requests, expected } = await withoutFault(name);
    const scene = await prepared(JOBS[name]);
    for (const request of new Set(requests)) {
      const often = { times: 999, alternates: true };
      if (WRITES.test(request)) scene.hosted.fail(request, { status: "drop", carriedOut: true, ...often });
      else if (OTHER_CALLS.test(request)) scene.hosted.fail(request, { status: 502, ...often });
    }
    expect({ name, code: await JOBS[name].run(scene), ...(await resultOf(scene)) }).toEqual({
      name,
      code: 0,
      ...expected,
    });
  };
  await Promise.all((ALL ? Object.keys(JOBS) : ["a first night"]).map(check));
});

test.for(Object.keys(JOBS))(
  "whichever call of %s fails for good, the next night makes up for it, and nothing is done twice",
  PATIENCE,
  async (name) => {
    const { requests, expected } = await withoutFault(name);
    const cases = requests
      .map((request, skip) => ({ request, skip }))
      .filter(({ request }) => WRITES.test(request) || (ALL && OTHER_CALLS.test(request)));
    expect(cases.length).toBeGreaterThan(2);

    const results = await pLimit(6).map(cases, async ({ request, skip }) => {
      const scene = await prepared(JOBS[name]);
      // A 400 is never sent again, so it stands for a fault that outlasts all tries.
      scene.hosted.fail(/./, { status: 400, skip });
      await JOBS[name].run(scene);
      return { request, skip, code: await night(scene), ...(await resultOf(scene)) };
    });

    expect(results).toEqual(cases.map((each) => ({ ...each, code: 0, ...expected })));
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
