// Runs that have nothing, or next to nothing, to do.
import { judged, medians, pagePath, repositoryOf, support, timeFloor, timeNode, timeRun } from "./rig.mjs";

const SIZES = [1000, 10_000, 100_000];

export async function run({ product, folder }) {
  const model = await support.startModel(support.proofreader());
  const rows = await smallRepositoryRows(product, model, folder);
  const measured = [];
  for (const count of SIZES) {
    const repo = await judged(product, repositoryOf(count), count);
    const idle = () => timeRun(product, repo, { model }, { inScope: count, changed: 0, requests: 0 });
    const tenChanged = async () => {
      repo.write(Object.fromEntries(Array.from({ length: 10 }, (_, at) => [pagePath(at * 97), "# Changed\n"])));
      const timed = await timeRun(product, repo, { model }, { judged: 10, requests: 10 });
      repo.git("reset", "-q", "--hard");
      return timed;
    };
    const [floor, quiet] = await medians(7, [() => timeFloor(repo), idle]);
    measured.push({ floor, idle: quiet, "10 changed": (await medians(3, [tenChanged]))[0] });
  }

  const { floor, idle } = measured.at(-1);
  rows.push(
    {
      work: "idle, 100,000 units",
      against: "the floor",
      ours: idle.seconds,
      theirs: floor.seconds,
      unit: "s",
      most: 1.5,
    },
    { work: "idle, 100,000 units", against: "the limit", ours: idle.megabytes, theirs: 400, unit: "MB", most: 1 },
  );
  for (const kind of ["idle", "10 changed"]) {
    for (const [name, unit] of Object.entries({ seconds: "s", megabytes: "MB" })) {
      for (const at of [1, 2]) {
        const [ours, theirs] = [measured[at][kind][name], measured[at - 1][kind][name]];
        const work = `${kind}, ${SIZES[at].toLocaleString("en-US")} units`;
        rows.push({ work, against: "a tenth as many", ours, theirs, unit, most: 10 });
      }
    }
  }
  return rows;
}

/** The Action starts on a new machine each time, and so has no code cache. */
async function smallRepositoryRows(product, model, cacheFolder) {
  const count = SIZES[0];
  const repo = await judged(product, repositoryOf(count), count);
  const idle = (env) => () =>
    timeRun(product, { ...repo, env }, { model }, { inScope: count, changed: 0, requests: 0 });
  const [bare, cached, cold] = await medians(31, [
    () => timeNode(["-e", "0"]),
    idle({ ...repo.env, XDG_CACHE_HOME: cacheFolder }),
    idle({ ...repo.env, NODE_DISABLE_COMPILE_CACHE: "1" }),
  ]);
  return Object.entries({ "idle, 1,000 units": cached, "the same, with no code cache": cold }).map(
    ([work, { seconds }]) => ({
      work,
      against: "`node -e 0`",
      ours: seconds * 1000,
      theirs: bare.seconds * 1000,
      unit: "ms",
      most: 4,
    }),
  );
}
