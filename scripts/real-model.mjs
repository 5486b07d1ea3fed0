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
import { install, LLAMA, LONGEST_REPLY, MODEL, startServer } from "./real-model/server.mjs";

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
const ONE_CALL = { tool_choice: "required", parallel_tool_calls: false };
const FORCING = {
  chat: { fields: { ...ONE_CALL, stop: ["<tool_call>"] }, opening: (content) => ({ role: "assistant", content }) },
  responses: {
    fields: ONE_CALL,
    opening: (text) => ({ type: "message", role: "assistant", content: [{ type: "output_text", text }] }),
  },
  messages: {
    fields: { tool_choice: { type: "any" }, stop_sequences: ["<tool_call>"] },
    opening: (content) => ({ role: "assistant", content }),
  },
};
const TOO_LARGE = { pages: { "docs/a.md": "Some ordinary words.\n".repeat(2000) }, tooLarge: true };
const PASSES = {
  chat: { api: "chat" },
  responses: { api: "responses" },
  messages: { api: "messages" },
  "chat-forced": { api: "chat", forced: true },
  "responses-forced": { api: "responses", forced: true },
  "messages-forced": { api: "messages", forced: true },
  "chat-overflow": { api: "chat", ...TOO_LARGE },
  "messages-overflow": { api: "messages", ...TOO_LARGE },
};

const isResult = (item) => item.role === "tool" || item.output || item.content?.[0]?.type === "tool_result";

/** Passes requests on to the server, and notes each status. */
async function startRelay(server, forcing) {
  const seen = [];
  const relay = createServer(async (incoming, response) => {
    const body = await json(incoming);
    const history = body.messages ? "messages" : "input";
    const results = body[history].filter(isResult).length;
    // A request over Messages names its own limit, which would replace the server's.
    if (body.max_tokens) body.max_tokens = LONGEST_REPLY;
    // The first call is to a tool that does not end the conversation. The model chooses the second.
    // Except over Responses, the server leaves the opening brace out of the first, so a broken call goes back too.
    const { name } = body.tools[0].function ?? body.tools[0];
    const start = results === 0 ? `<tool_call>\n{"name": "${name}", "arguments":` : "<tool_call>\n";
    const isForced = forcing && results < 2;
    const forcedFields = isForced && { ...forcing.fields, [history]: [...body[history], forcing.opening(start)] };
    const sent = JSON.stringify({ ...body, ...forcedFields });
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

  const { url, seen } = await startRelay(server, forced && FORCING[api]);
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
    inputTokens: sum(({ usage }) => usage.inputTokens ?? 0),
    cachedTokens: sum(({ usage }) => usage.cachedTokens ?? 0),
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
