import { appendFileSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { AgentEvent, ToolCall } from "../api/agent-events.js";
import { messageOf, Stopped } from "../core/errors.js";
import type { Redact } from "../core/redact.js";
import { fenceFor, plural } from "../core/text.js";
import type { ConversationContext } from "../instance/conversation.js";
import type { Listener } from "./conversation-events.js";

// File systems allow 255 bytes in a name, and a character may take four.
const LONGEST_SLUG = 55;

type Subject = Pick<ConversationContext, "about" | "phase">;

/** Saves each conversation of a run as a Markdown file, as it goes, so that a killed run leaves what it had. */
export class Transcripts {
  private folder?: string;
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly directory: string,
    private readonly redact: Redact,
  ) {}

  listener(subject: Subject): Listener {
    let path: string | undefined;
    // What has been streamed of a reply that has not ended.
    let unfinished = "";
    return (event) => {
      if (event.kind === "textDelta" || event.kind === "thinkingDelta") unfinished += event.text;
      if (event.kind === "turnEnd") unfinished = "";
      let text = describe(event, subject);
      if (text === "") return;
      if (unfinished) text = `${block("Before it broke off:", unfinished)}${text}`;
      unfinished = "";
      try {
        path ??= this.pathFor(subject);
        // Events come redacted, but a secret can lie across two deltas.
        appendFileSync(path, escapeControls(this.redact(text)));
      } catch (error) {
        throw new Stopped(`A transcript cannot be saved in ${this.directory}: ${messageOf(error)}`, true);
      }
    };
  }

  private pathFor({ about, phase }: Subject): string {
    this.folder ??= this.makeFolder();
    const folder = join(this.folder, slug(about.target), slug(about.task));
    mkdirSync(folder, { recursive: true });
    const stem = join(folder, slug(this.redact(about.unit ?? "task")));
    // Two units can have one slug, and some file systems ignore case.
    const count = (this.counts.get(stem.toLowerCase()) ?? 0) + 1;
    this.counts.set(stem.toLowerCase(), count);
    return `${stem}.${count}.${phase}.md`;
  }

  private makeFolder(): string {
    mkdirSync(this.directory, { recursive: true });
    const time = new Date().toISOString().slice(0, 19).replaceAll(":", "");
    const folder = mkdtempSync(join(this.directory, `${time}Z-`));
    // Inside the checkout, the next run would otherwise take transcripts for units.
    writeFileSync(join(folder, ".gitignore"), "*\n");
    return folder;
  }
}

function describe(event: AgentEvent, { about, phase }: Subject): string {
  switch (event.kind) {
    case "conversationStart": {
      const facts = Object.entries({ ...about, phase, model: event.model, tools: event.tools.join(", ") });
      const lines = facts.filter(([, value]) => value).map(([name, value]) => `${name}: ${value}`);
      const heading = fenced(lines.join("\n"));
      return `# Conversation\n\n${heading}${block("## System", event.system)}${block("## Prompt", event.prompt)}`;
    }
    case "turnStart":
      return `## Turn ${event.turn}\n\n`;
    case "requestFailed":
      return block("The request failed:", event.reason);
    case "outputShed":
      return `Removed ${plural(event.results, "old tool result")} to make room.\n\n`;
    case "turnEnd": {
      const calls = event.calls.map((call) => block("Call:", `${label(call)}\n${argumentsOf(call)}`));
      return block("Thinking:", event.thinking) + block("Answer:", event.text) + calls.join("");
    }
    case "toolEnd":
      return block(event.isError ? "Failed:" : "Result:", `${label(event.call)}\n${event.result}`);
    case "correction":
      return block("Not accepted:", event.problem);
    case "conversationEnd": {
      const { requests, tokens, cost } = event.usage;
      const spent = `${plural(requests, "request")}, ${plural(tokens, "token")}`;
      const dollars = cost === null ? "" : `, $${cost.toFixed(4)}`;
      return `## End\n\n${block("Failed:", event.error ?? "")}${spent}${dollars}.\n`;
    }
    default:
      return "";
  }
}

function label({ name, id }: ToolCall): string {
  return `${name} (${id})`;
}

function argumentsOf({ input }: ToolCall): string {
  return JSON.stringify(input, null, 2) ?? "The arguments are not valid JSON.";
}

function block(heading: string, text: string): string {
  return text === "" ? "" : `${heading}\n\n${fenced(text)}`;
}

function fenced(text: string): string {
  const fence = fenceFor(text);
  return `${fence}text\n${text}\n${fence}\n\n`;
}

// People print these files to a terminal.
function escapeControls(text: string): string {
  return text.replace(
    /(?![\t\n]|\r\n)\p{Cc}/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

/** A name that every file system and an Actions artifact take. */
function slug(text: string): string {
  const plain = text.replace(/[^\p{L}\p{N}._-]+/gu, "-");
  const shortened = [...plain].slice(-LONGEST_SLUG).join("");
  return shortened.replace(/^[.-]+/, "") || "unnamed";
}
