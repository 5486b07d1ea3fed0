import { spawn } from "node:child_process";
import type { IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import type { Reply } from "./fake-github-routes.js";

/** Answers one request of git's HTTP protocol, by git's own CGI program. */
export async function serveGit(
  folder: string,
  path: string,
  url: URL,
  { method, headers }: IncomingMessage,
  body: Buffer,
): Promise<Reply> {
  const env = {
    PATH: process.env.PATH,
    GIT_PROJECT_ROOT: folder,
    GIT_HTTP_EXPORT_ALL: "1",
    GIT_PROTOCOL: String(headers["git-protocol"] ?? ""),
    PATH_INFO: `/${path}`,
    QUERY_STRING: url.search.slice(1),
    REQUEST_METHOD: method,
    CONTENT_TYPE: headers["content-type"],
    HTTP_CONTENT_ENCODING: headers["content-encoding"],
  };
  const child = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
  // It does not read the input of a GET.
  child.stdin.on("error", () => {}).end(body);
  const output = await buffer(child.stdout);
  const end = output.indexOf("\r\n\r\n");
  const head = output.subarray(0, end).toString();
  return {
    status: Number(/^Status: (\d+)/m.exec(head)?.[1] ?? 200),
    headers: { "content-type": /^Content-Type: (.*)/m.exec(head)?.[1] ?? "text/plain" },
    body: output.subarray(end + 4),
  };
}
