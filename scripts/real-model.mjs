// Runs a task against a real llama-server with a very small model. The model judges badly. What is tested is that a
// server that nobody here wrote takes every request, and that bad answers end as failed units or discarded fixes.
// Arguments choose passes by name, such as: npm run test:real-model -- chat-forced
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { json, text } from "node:stream/consumers";
import { install, LLAMA, MODEL, startServer } from "./real-model/server.mjs";

const PRODUCT = resolve(process.env.AI_TASKS_PRODUCT ?? "dist/index.js");
const SETTINGS = { include: ["docs/*.md"], rules: { TYPO: "A misspelt word." }, writes: ["$UNIT"], repairs: 0 };
const AGENT = { instructions: "Report misspelt words.", judgeTools: ["ls"], fixTools: ["edit"], maxTurns: 4 };
const PAGES = { "docs/a.md": "Open teh door.\n", "docs/b.md": "All is well.\n", "notes.md": "Not a unit.\n" };

// This one judges in code, so that the model is sure to be asked for a fix.
const judge = `({ payload }) => payload.content.includes("teh") ? [{ ruleId: "TYPO", quote: "teh", detail: "Write the." }] : []`;
const settings = JSON.stringify({ ...SETTINGS, agent: AGENT });
const TASKS = {
  "ai-tasks/tasks/judged/index.mjs": `export default { ...${settings} };\n`,
  "ai-tasks/tasks/fixed/index.mjs": `export default { ...${settings}, judge: ${judge} };\n`,
};

// The model never calls a tool by itself. A forced pass begins its answer as a call, which the server's grammar then
// completes, so that real calls are streamed, and histories that hold them are sent back.
const OPENING = {
  messages: { role: "assistant", content: "<tool_call>\n" },
  input: { type: "message", role: "assistant", content: [{ type: "output_text", text: "<tool_call>\n" }] },
};
const PASSES = {
  chat: { api: "chat" },
  responses: { api: "responses" },
  "chat-forced": { api: "chat", forced: true },
  "responses-forced": { api: "responses", forced: true },
  overflow: { api: "chat", pages: { "docs/a.md": "Some ordinary words.\n".repeat(2000) }, tooLarge: true },
};

/** Passes requests on to the server, and notes each status. */
async function startRelay(server, forced) {
  const seen = [];
  const relay = createServer(async (incoming, response) => {
    const body = await json(incoming);
    const history = body.messages ? "messages" : "input";
    const results = body[history].filter((item) => item.role === "tool" || item.output).length;
    const forcing = {
      tool_choice: "required",
      parallel_tool_calls: false,
      [history]: [...body[history], OPENING[history]],
    };
    const sent = JSON.stringify(forced && results < 2 ? { ...body, ...forcing } : body);
    const options = { method: "POST", headers: { "content-type": "application/json" }, agent: false };
    const [answer] = await once(request(server + incoming.url, options).end(sent), "response");
    seen.push({ status: answer.statusCode, results });
    answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  return { url: `http://127.0.0.1:${relay.address().port}/v1`, seen };
}

async function runPass(folder, server, { api, forced, pages, tooLarge }) {
  const cwd = join(folder, "repository");
  const files = { ...PAGES, ...pages, ...TASKS };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8" });
  git("init", "--quiet");
  git("add", ".");
  git("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "--quiet", "--message", "Start");

  const { url, seen } = await startRelay(server, forced);
  const args = ["run", "--json", "--base-url", url, "--api", api, "--model", "small", "--concurrency", "1"];
  const env = { PATH: process.env.PATH };
  const stdio = ["ignore", "pipe", "ignore"];
  const child = spawn(process.execPath, [PRODUCT, ...args, "--transcripts", folder], { cwd, env, stdio });
  const { tasks, problems } = JSON.parse(await text(child.stdout));

  const sum = (figure) => tasks.reduce((total, task) => total + figure(task), 0);
  const said = [...problems, ...tasks.flatMap((task) => task.problems)];
  const kept = tasks.flatMap((task) => task.files);
  const changed = Object.keys(files).filter((name) => readFileSync(join(cwd, name), "utf8") !== files[name]);
  const added = git("ls-files", "--others", "--exclude=.ai-tasks").trim();
  const refused = seen.filter(({ status }) => status !== 200).length;
  const withResults = seen.filter(({ results }) => results > 0).length;
  const faults = [
    (tooLarge ? !said.some((problem) => /too large/.test(problem)) : refused > 0) && "a request met the wrong end",
    seen.length === 0 && "no request was sent",
    forced && withResults === 0 && "no tool result was sent back",
    said.some((problem) => /did not answer as a model|broke off/.test(problem)) && "a reply was not understood",
    (added || changed.some((name) => !kept.includes(name) || !name.startsWith("docs/"))) && "a file was damaged",
  ].filter(Boolean);
  const figures = {
    requests: seen.length,
    refused,
    withResults,
    judged: sum(({ units }) => units.judged),
    failed: sum(({ units }) => units.failed),
    kept: sum(({ fixes }) => fixes.kept),
    discarded: sum(({ fixes }) => fixes.discarded),
  };
  return { figures, said, faults };
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PASSES);
const unknown = chosen.find((name) => !Object.hasOwn(PASSES, name));
if (unknown) throw new Error(`There is no pass ${unknown}. The passes are: ${Object.keys(PASSES).join(", ")}.`);
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

install();
const scratch = mkdtempSync(join(tmpdir(), "ai-tasks-real-model-"));
const server = await startServer(join(scratch, "server.log"));
console.log(`${MODEL} on ${LLAMA}. Transcripts and the server's log are in ${scratch}.`);
let failed = false;
for (const name of chosen) {
  const { figures, said, faults } = await runPass(join(scratch, name), server, PASSES[name]);
  console.log(`\n${name}: ${faults.length > 0 ? `FAILED: ${faults.join("; ")}` : "passed"}`, JSON.stringify(figures));
  for (const problem of said) console.log(`  ${problem.slice(0, 200)}`);
  failed ||= faults.length > 0;
}
process.exit(failed ? 1 : 0);
