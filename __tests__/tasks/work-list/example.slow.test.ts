import { execFileSync } from "node:child_process";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startGitea } from "../../support/gitea.js";
import { night, personClone, runnerClone } from "../../support/hosted.js";
import { call, calls, type ModelReply, say, startModel } from "../../support/model.js";
import { filesIn } from "../../support/repo.js";
import { describeWith } from "../../support/tools.js";
import { conversations, worker, writing } from "../../support/work-list.js";

const PROJECT = filesIn("examples/permissions");
const GRANTS = "lib/auth/grants.js";
const ADAPTER = {
  [GRANTS]:
    'export const GRANTS = {\n  "members:read": ["admin", "treasurer", "member"],\n  "money:read": ["admin", "treasurer"],\n};\n',
  "lib/auth/can.js":
    'import { GRANTS } from "./grants.js";\n\nexport const can = (user, permission) => GRANTS[permission]?.includes(user.role) ?? false;\n',
};
/** For each item that moves one file over: the file, its permission, and the roles to add to the table. */
const MOVES: Record<string, [string, string, string[]?]> = {
  A02: ["app/members.js", "members:read"],
  A03: ["app/billing.js", "money:read"],
  A04: ["app/events.js", "events:write", ["admin", "member"]],
  A05: ["app/settings.js", "club:write", ["admin"]],
  "A06.1": ["app/reports/dues.js", "money:read"],
  "A06.2": ["app/reports/size.js", "money:read"],
  "A06.3": ["app/reports/activity.js", "money:read"],
  A07: ["app/menu.js", "club:write"],
  A08: ["app/export.js", "members:export", ["admin"]],
  "V01.1": ["bin/remind.js", "money:read"],
};

function move(id: string, permission = MOVES[id][1]): ModelReply {
  const [path, , roles] = MOVES[id];
  const content = PROJECT[path]
    .replace(/hasRole\(user, [^)]*\)/, `can(user, "${permission}")`)
    .replace("hasRole", "can")
    .replace("roles.js", "can.js");
  const grant = { path: GRANTS, oldText: "};", newText: `  "${permission}": ${JSON.stringify(roles)},\n};` };
  return calls(["write", { path, content }], ...(roles ? [["edit", grant] as [string, unknown]] : []));
}

function migration() {
  // A04 and A05 both add to the table, and are held until both have begun.
  const held: (() => void)[] = [];
  const filesWith = (found: string) => [...new Set(found.match(/^[\w/.]+\.(js|md)(?=:)/gm))];
  return worker({
    judge(id) {
      if (id === "A01")
        return {
          pattern: "const can",
          missing: (found) => (filesWith(found).length > 0 ? [] : ["There is no adapter."]),
        };
      const paths = { A06: "app/reports", A09: "lib", A10: "README.md", V01: undefined, V02: undefined };
      const counts = (file: string) => (id === "V01" ? /^(app|bin)/ : /^[^.]/).test(file);
      const path = MOVES[id]?.[0] ?? paths[id];
      return {
        pattern: "hasRole",
        path,
        missing: (found) =>
          filesWith(found)
            .filter(counts)
            .map((file) => `${file} still has hasRole.`),
      };
    },
    async work(id, attempt, { prompt, turn }) {
      if (id === "A01") return [writing(ADAPTER)];
      if (id === "A03" && !prompt.includes("unpaid is open to admin, treasurer alone"))
        return [move(id, "members:read")];
      if (id === "A06") return [say("NEEDS: 300 files, 9000 lines")];
      if (id === "A08" && !prompt.includes("Nobody has that role"))
        return [say("BLOCKED: Does any user have the role secretary?")];
      if (id === "A09") return [call("remove", { path: "lib/auth/roles.js" })];
      if (id === "A10")
        return [
          writing({ "README.md": PROJECT["README.md"].replace("hasRole(user, ...roles)", "can(user, permission)") }),
        ];
      if (["A04", "A05"].includes(id) && attempt === 0 && turn === 0) {
        await new Promise<void>((go) => {
          if (held.push(go) === 2) for (const each of held) each();
        });
      }
      return [move(id)];
    },
    split: () =>
      ["dues", "size", "activity"].map((name) => ({
        work: `Use it in the ${name} report`,
        doneWhen: "it asks for `money:read`",
        areas: [`app/reports/${name}.js`],
        after: [],
      })),
  });
}

describeWith(["gitea", "bwrap"], "the example migration", () => {
  let forge: Awaited<ReturnType<typeof startGitea>>;
  beforeAll(async () => {
    forge = await startGitea();
  });
  afterAll(() => forge.stop());

  test("takes two nights and one pull request, through a repair, a collision, a split, a question and a gap", {
    timeout: 300_000,
  }, async () => {
    const hosted = await forge.createRepository(PROJECT);
    const model = await startModel(migration());
    const body = async () => (await hosted.pullRequests())[0].body;

    expect(await night(hosted, { model })).toMatchObject({
      problems: [],
      fixes: { kept: 9, discarded: 0 },
      findings: { open: 1 },
    });

    const attempts = (...ids: string[]) => conversations(model.requests, "Do").filter((id) => ids.includes(id)).length;
    expect([attempts("A02"), attempts("A03"), attempts("A04", "A05"), attempts("A08")]).toEqual([1, 2, 3, 2]);
    expect(await body()).toContain("10 of 15 done");
    expect(await body()).toContain("BLOCKED: Does any user have the role secretary?");
    expect(await body()).toContain("`A09` Remove the old check (waits for `A08`)");

    await hosted.addUser("ada", "write");
    const id = await hosted.comment(1, "ada", "/redo A08 Nobody has that role, so leave it out.");
    const payload = { issue: { number: 1, pull_request: {} }, comment: { id } };
    expect((await (await runnerClone(hosted)).action({}, { event: "issue_comment", payload })).result.ok).toBe(true);

    expect(await night(hosted, { model })).toMatchObject({
      problems: [],
      fixes: { kept: 4, discarded: 0 },
      findings: { open: 0 },
    });

    expect(await hosted.pullRequests()).toHaveLength(1);
    expect(await body()).toContain("16 of 16 done");
    const branch = await personClone(hosted, "ai-tasks/permissions/repository/main");
    expect(branch.read(".tasks/permissions/items.md")).not.toContain("[ ]");
    expect(
      branch
        .git("grep", "-l", "hasRole")
        .split("\n")
        .filter((path) => !path.startsWith(".")),
    ).toEqual([]);
    expect(execFileSync(process.execPath, ["test/access.js"], { cwd: branch.path, encoding: "utf8" })).toMatch(
      /pass 10/,
    );
    const subjects = branch.git("log", "--reverse", "--format=%s", "origin/main..").split("\n");
    expect(subjects[0]).toBe("A01: Add the permission adapter");
    expect(subjects).toContain("Split A06 into 3 items");
    expect(subjects.slice(-8, -1)).toEqual([
      "A08: Use it for the export",
      "Add V01.1 for what V01 found",
      "V01.1: Close a gap that V01 found. bin/remind.js still has hasRole",
      "V01: No caller of the old check is left",
      "A09: Remove the old check",
      "A10: Describe permissions in the README",
      "V02: Roles are named in one place",
    ]);
    expect(branch.git("show", "--format=", "--name-only", ":/^A02:").split("\n")).toEqual([
      ".tasks/permissions/items.md",
      "app/members.js",
    ]);

    expect(await night(hosted, { model })).toMatchObject({ problems: [], usage: { requests: 0 } });
  });
});
