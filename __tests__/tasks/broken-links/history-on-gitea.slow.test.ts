import { expect, test } from "vitest";
import { startGitea } from "../../support/gitea.js";
import { night, personClone, remoteGit } from "../../support/hosted.js";
import { describeWith } from "../../support/tools.js";

const SETUP = "# Setup\n\n## Boiling\n\nFill the kettle with fresh water, and wait until the whistle sounds.\n";

describeWith(["gitea"], "on a real Gitea", () => {
  test("a link that worked last night follows its page and its heading", async ({ onTestFinished }) => {
    const forge = await startGitea();
    onTestFinished(() => forge.stop());
    const hosted = await forge.createRepository({ "README.md": "Read [this](setup.md#boiling).\n", "setup.md": SETUP });
    await night(hosted);
    const person = await personClone(hosted);
    person.commit({ "setup.md": null, "tea.md": SETUP.replace("Boiling", "Hot water") });
    const moved = person.git("rev-parse", "HEAD");
    person.commit({ "later.txt": "" });
    await remoteGit(person, "push", "-q");
    await hosted.settle();

    expect((await night(hosted)).problems).toEqual([]);

    const proposed = await personClone(hosted, "ai-tasks/broken-links/repository/main");
    expect(proposed.read("README.md")).toBe("Read [this](tea.md#hot-water).\n");
    expect((await hosted.pullRequests()).at(-1).body).toContain(moved.slice(0, 10));
  });
});
