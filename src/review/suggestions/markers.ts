import { z } from "zod";
import { hash } from "../../core/hash.js";
import { marker } from "../../report/pull-request-body.js";

// A job that reviews a contributor's pull request may push nothing. So all that it remembers stands in the first line
// of what it posts.

const postedSchema = z.object({
  task: z.object({ name: z.string(), target: z.string(), root: z.string() }),
  id: z.string().regex(/^[0-9a-f]{12}$/),
  unit: z.string(),
  ruleId: z.string(),
  discriminator: z.string(),
  quote: z.string().optional(),
  fragment: z.string(),
  /** The mark of the line that it stood on. */
  line: z.string().optional(),
});

const noteSchema = z.object({
  findings: z.array(postedSchema),
  /** The head up to which each task has judged everything, by the task's `reviewKey`. */
  reviewed: z.record(z.string(), z.string().regex(/^[0-9a-f]{40,64}$/)).optional(),
});

/** What a comment keeps of a finding: enough to know it again, and to reject it with no task loaded. */
export type PostedFinding = z.infer<typeof postedSchema>;

/** What a review, or one of its comments, remembers. */
export type Note = z.infer<typeof noteSchema>;

const MARKER = /^<!-- ai-tasks:suggested ([\w-]+) -->/;

export function markerFor(note: Note): string {
  return marker(`suggested ${Buffer.from(JSON.stringify(note)).toString("base64url")}`);
}

/** Only the very start of a text counts, since a file's lines stand further down. Ask first who wrote it. */
export function noteIn(body: string): Note | undefined {
  const encoded = MARKER.exec(body)?.[1];
  if (!encoded) return undefined;
  try {
    return noteSchema.safeParse(JSON.parse(Buffer.from(encoded, "base64url").toString())).data;
  } catch {
    // Someone has edited it. What it held is then said again.
    return undefined;
  }
}

export function withNote(body: string, note: Note): string {
  return body.replace(MARKER, markerFor(note));
}

/** Indenting a line, or changing its end, leaves its mark as it is. */
export function markOfLine(line: string): string {
  return hash(line.trim());
}
