import { spawnSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { ModelRequest } from "./model.js";
import { scratchFolder } from "./repo.js";

const TYPES = `
import type { MessageCreateParams as Messages } from "@anthropic-ai/sdk/resources/messages/messages";
import type { MessageCreateParams as BetaMessages } from "@anthropic-ai/sdk/resources/beta/messages/messages";
import type { ChatCompletionContentPartText, ChatCompletionCreateParams as Chat } from "openai/resources/chat/completions";
import type { ResponseCreateParams as Responses } from "openai/resources/responses/responses";

// OpenRouter's Chat is OpenAI's, with Anthropic's mark on the request or on a part of a message.
type Mark = Pick<Messages, "cache_control">;
type OpenRouter = Omit<Chat, "messages"> & Mark & {
  messages: (Chat["messages"][number] | { role: "system"; content: (ChatCompletionContentPartText & Mark)[] })[];
};
`;

/** What the compiler says of these requests' bodies as values of the SDKs' types. It refuses unknown fields too. */
export function typeErrorsIn(requests: ModelRequest[]): string {
  const folder = scratchFolder();
  const values = requests.map((request) => `(${JSON.stringify(request.body)}) satisfies ${typeOf(request)};`);
  writeFileSync(join(folder, "requests.mts"), [TYPES, ...values].join("\n"));
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  const args = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "requests.mts"];
  const tsc = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", ...args], {
    cwd: folder,
    encoding: "utf8",
  });
  return tsc.status === 0 ? "" : `tsc failed: ${tsc.stdout}${tsc.stderr}`;
}

function typeOf({ path, headers, body }: ModelRequest): string {
  if (path.endsWith("/responses")) return "Responses";
  if (path.endsWith("/messages")) return headers["anthropic-beta"] ? "BetaMessages" : "Messages";
  return String(body.model).startsWith("anthropic/") ? "OpenRouter" : "Chat";
}
