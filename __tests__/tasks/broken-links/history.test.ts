import { expect, test } from "vitest";
import { shallowClone, useForge } from "../../support/checkouts.js";
import { night, personClone, remoteGit } from "../../support/hosted.js";
import { createRepo } from "../../support/repo.js";

const BRANCH = "ai-tasks/broken-links/repository/main";
const SETUP = "# Setup\n\n## Boiling\n\nFill the kettle with fresh water, and wait until the whistle sounds.\n";
const FILES = { "README.md": "Read [this](docs/setup.md#boiling).\n", "docs/setup.md": SETUP };
const RENAME = { "docs/setup.md": null, "docs/tea.md": SETUP };

const forge = useForge();

test("a runner's shallow clone repairs a link that died before the first run, and the pull request names the commits", async () => {
  const repo = await createRepo(FILES);
  repo.commit(RENAME);
  repo.commit({ "docs/tea.md": SETUP.replace("Boiling", "Hot water") });
  const [reworded, renamed] = repo.git("log", "--format=%H").split("\n");
  repo.commit({ "later.txt": "" });
  const { hosted, origin } = await forge.host(repo);

  expect((await night(hosted)).problems).toEqual([]);

  expect(origin.git("show", `${BRANCH}:README.md`)).toBe("Read [this](docs/tea.md#hot-water).");
  const [{ body }] = await hosted.pullRequests();
  expect(body).toContain(`renamed in commit ${renamed.slice(0, 10)}`);
  expect(body).toContain(`reworded in commit ${reworded.slice(0, 10)}`);
});

test("a repair that waits in the pull request follows its target when that is renamed again", async () => {
  const repo = await createRepo(FILES);
  repo.commit(RENAME);
  const { hosted, origin } = await forge.host(repo);
  await night(hosted);
  const person = await personClone(hosted);
  person.commit({ "docs/tea.md": null, "docs/brew.md": SETUP });
  await remoteGit(person, "push", "-q");

  expect((await night(hosted)).problems).toEqual([]);

  expect(origin.git("show", `${BRANCH}:README.md`)).toBe("Read [this](docs/brew.md#boiling).");
});

test("history is fetched only for a dead link, and once, even if its page is judged again", async () => {
  const origin = await createRepo(FILES);
  origin.commit({ "later.txt": "" });
  const { clone, fetches } = shallowClone(origin);
  await clone.run();
  expect(fetches()).toBe(0);

  clone.commit({
    "README.md": "Read [this](docs/setup.md#boiling) and [that](docs/gone.md).\n",
    "docs/setup.md": null,
  });
  await clone.run();
  const told = clone.openFindings("broken-links").map(({ detail }) => detail);
  expect(told).toContainEqual(expect.stringContaining("The link worked until commit"));

  // With no more than the newest commit, anything that is asked again takes a fetch.
  clone.commit({ "README.md": `${clone.read("README.md")}\nMore.\n` });
  const next = shallowClone(clone);
  expect((await next.clone.run()).units.judged).toBe(1);
  expect(next.fetches()).toBe(0);
  expect(next.clone.openFindings("broken-links").map(({ detail }) => detail)).toEqual(told);
});

test("if the fetch fails the link is reported, and history is asked again once any file has changed", async () => {
  const origin = await createRepo(FILES);
  origin.commit(RENAME);
  const { clone } = shallowClone(origin);
  clone.git("remote", "set-url", "origin", `${origin.path}/gone`);

  const offline = await clone.run();
  expect(offline).toMatchObject({ problems: [], findings: { open: 1 }, files: [] });
  expect(offline.notes).toEqual([expect.stringContaining("the history could not be fetched (1)")]);

  clone.git("remote", "set-url", "origin", `file://${origin.path}`);
  expect((await clone.run()).units.judged).toBe(0);
  clone.write({ "src/other.js": "" });
  await clone.run();
  expect(clone.read("README.md")).toBe("Read [this](docs/tea.md#boiling).\n");
});

test("a rename that is not committed yet is followed", async () => {
  const repo = await createRepo(FILES);
  repo.write(RENAME);

  await repo.run();

  expect(repo.read("README.md")).toBe("Read [this](docs/tea.md#boiling).\n");
});

test("many pages with dead links share their fetches", async () => {
  const numbers = Array.from({ length: 40 }, (_, at) => at);
  const pages = (link: string) => Object.fromEntries(numbers.map((at) => [`pages/${at}.md`, `Page ${at}${link}.\n`]));
  const origin = await createRepo(pages(""));
  origin.commit(pages(" has a [link](gone.md)"));
  const { clone, fetches } = shallowClone(origin);

  expect((await clone.run()).findings.open).toBe(40);

  // One for the commits, and as a rule one for the pages' old texts. Eight pages at a time would take six.
  expect(fetches()).toBeLessThan(5);
});
