import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { call, calls, KEY, startModel, submit, turns } from "../support/model.js";
import { CLEAN_ENV, createRepo } from "../support/repo.js";
import { proofreaderBut, spellingTask } from "../support/spelling.js";
import { describeWith, toolPath } from "../support/tools.js";

const CLEAN = submit({ findings: [] });
const withServer = (server: object) =>
  createRepo({ ...spellingTask({ agent: { mcp: { ref: server } } }), "docs/a.md": "Read teh guide.\n" });
const local = (tools: string[], rest = {}) => ({ command: toolPath("mcp-server-everything"), tools, ...rest });

async function serveOverHttp() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const child = spawn(toolPath("mcp-server-everything"), ["streamableHttp"], {
    env: { ...CLEAN_ENV, PORT: `${port}` },
  });
  onTestFinished(() => void child.kill());
  child.stdout.resume();
  for await (const text of child.stderr.iterator({ destroyOnReturn: false })) if (`${text}`.includes(`${port}`)) break;
  return { url: `http://127.0.0.1:${port}/mcp`, child };
}

describeWith(["mcp-server-everything"], "MCP's reference server", () => {
  test("over stdio offers only the allowed tools, and gets only the variables given to it", async () => {
    const repo = await withServer(
      local(["get-sum", "get-env", "get-tiny-image"], { env: { MODE: "test", WIKI_TOKEN: null } }),
    );
    const asks = calls(
      ["ref__get-sum", { a: 2, b: 3 }],
      ["ref__get-sum", { a: "two" }],
      ["ref__echo", { message: "Hello" }],
      ["ref__get-tiny-image", {}],
      ["ref__get-env", {}],
    );
    const model = await startModel(turns(asks, CLEAN));

    const result = await repo.run({ model, env: { WIKI_TOKEN: "made-up-wiki-token", OTHER: "other" } });

    expect(result).toMatchObject({ problems: [], units: { judged: 1 } });
    expect(model.requests[0].tools.filter((name) => name.includes("__"))).toHaveLength(3);
    const [sum, wrong, forbidden, image, env] = model.requests[1].results;
    expect([sum, wrong, forbidden, image]).toEqual(
      [/5/, /^Error: /, /there is no tool/, /image in this result is left out/].map((text) =>
        expect.stringMatching(text),
      ),
    );
    expect(JSON.parse(env)).toEqual({ PATH: CLEAN_ENV.PATH, HOME: CLEAN_ENV.HOME, MODE: "test", WIKI_TOKEN: "***" });
    expect(result.stderr).not.toMatch(new RegExp(`Starting|${KEY}`));
  });

  test("a tool that is not read-only is offered to the fix alone", async () => {
    const repo = await withServer(local(["echo", "toggle-simulated-logging"]));
    const model = await startModel(proofreaderBut(() => undefined));

    expect(await repo.run({ model })).toMatchObject({ problems: [], fixes: { kept: 1 } });

    expect(model.requests.map(({ tools }) => tools.filter((name) => name.includes("__")).length)).toEqual([1, 2, 2, 1]);
  });

  test("over HTTP answers too, and a unit whose server goes away is not taken as clean", async () => {
    const { url, child } = await serveOverHttp();
    const repo = await withServer({ url, tools: ["echo"] });
    const model = await startModel(async ({ turn }) => {
      if (turn === 1) await once(child.kill() && child, "close");
      return turn < 2 ? call("ref__echo", { message: "Hello" }) : CLEAN;
    });

    const result = await repo.run({ model });

    expect(model.requests[1].results).toEqual(["Echo: Hello"]);
    expect(result).toMatchObject({ code: 1, units: { failed: 1 } });
    expect(result.problems.join()).toContain("The MCP server ref failed in echo");
  });

  test.each([
    [{ tools: ["ecko"] }, /has no tool "ecko". Its tools are: .*echo/],
    [{ command: "no-such-server" }, /cannot start: no-such-server was not found/],
    [{ env: ["WIKI_TOKEN"] }, /needs the variable WIKI_TOKEN/],
    [{ command: process.execPath, args: ["-e", "console.error('No licence.')"] }, /It wrote: No licence/],
    [{ tools: [] }, /must list the tools/],
  ])("%j is an error before any request", async (wrong, message) => {
    const model = await startModel(() => CLEAN);
    const { code, problems } = await (await withServer(local(["echo"], wrong))).run({ model });
    expect([code, problems.join(), model.requests]).toEqual([1, expect.stringMatching(message), []]);
  });
});
