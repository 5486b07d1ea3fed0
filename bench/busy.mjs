// Runs whose time should be the model's: 100 units, of which 50 are fixed.
import { setTimeout as sleep } from "node:timers/promises";
import { judged, medians, repositoryOf, support, timeFloor, timeRun } from "./rig.mjs";

const [REQUESTS, LATENCY, LANES, ALLOWED] = [150, 400, 8, 3];
const EXPECTED = { judged: 100, kept: 50, failed: 0 };
const FILES = {
  ...support.spellingTask({ maxPending: 100 }),
  ...Object.fromEntries(
    Array.from({ length: 100 }, (_, at) => [
      `docs/${100 + at}.md`,
      `# Page ${at}\n\nRead ${at % 2 ? "teh" : "the"} guide.\n`,
    ]),
  ),
};

/** Answers after the latency, and refuses what is over `allowed` requests at a time. */
function slowModel(allowed = Number.POSITIVE_INFINITY) {
  const answer = support.editor();
  let open = 0;
  return support.startModel(async (request) => {
    if (open >= allowed)
      return { status: 429, body: { error: { message: "Too many requests at once.", type: "rate_limit_error" } } };
    open++;
    await sleep(LATENCY);
    open--;
    return answer(request);
  });
}

/** As on a runner: from a clone of depth 1, which is not timed. */
async function published(product, forge, source, model) {
  const hosted = await forge.createRepository({});
  source.git("push", "-q", "--force", hosted.authUrl, "HEAD:main");
  const clone = new support.Repo(support.scratchFolder(), hosted.env);
  clone.git("clone", "-q", "--depth=1", hosted.remoteUrl, ".");
  return timeRun(product, clone, { model, args: ["--publish"] }, EXPECTED);
}

export async function run({ product }) {
  const local = async (model) => timeRun(product, await support.createRepo(FILES), { model }, EXPECTED);
  const [model, limited] = [await slowModel(), await slowModel(ALLOWED)];
  const [free] = await medians(3, [() => local(model)]);
  const narrow = await local(limited);

  const withState = await judged(product, repositoryOf(100_000), 100_000);
  const [floor] = await medians(5, [() => timeFloor(withState)]);
  const [small, large] = [await support.createRepo(FILES), repositoryOf(100_000)];
  large.commit(FILES);
  const forge = await support.startFakeGitHub();
  const [inSmall, inLarge] = await medians(
    3,
    [small, large].map((source) => () => published(product, forge, source, model)),
  );
  await forge.stop();

  const [work, ideal] = ["100 units, 50 fixed", (REQUESTS * LATENCY) / 1000];
  return [
    {
      work,
      against: `${REQUESTS} ÷ ${LANES} × ${LATENCY} ms`,
      ours: free.seconds,
      theirs: ideal / LANES,
      unit: "s",
      most: 1.15,
    },
    { work, against: "the fewest possible", ours: free.requests, theirs: REQUESTS, unit: "requests", most: 1 },
    {
      work: `the same, ${ALLOWED} requests allowed at a time`,
      against: `${REQUESTS} ÷ ${ALLOWED} × ${LATENCY} ms`,
      ours: narrow.seconds,
      theirs: ideal / ALLOWED,
      unit: "s",
      most: 1.3,
    },
    {
      work: "the same, published, among 100,000 files",
      against: "a small repository, plus the floor",
      ours: inLarge.seconds,
      theirs: inSmall.seconds + floor.seconds,
      unit: "s",
      most: 1.25,
    },
  ];
}
