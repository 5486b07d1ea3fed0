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
  /** Its fix was cut short or could not be checked, so a later review may still bring one. */
  fixWaits: z.boolean().optional(),
});

const noteSchema = z.object({
  findings: z.array(postedSchema),
  /** The head up to which each task has judged everything, by the task's `reviewKey`. */
  reviewed: z.record(z.string(), z.string().regex(/^[0-9a-f]{40,64}$/)).optional(),
  /** The files that a task has finished beyond that, each by its `fileKey`. */
  finished: z.array(z.string()).optional(),
});

/** What a comment keeps of a finding: enough to know it again, and to reject it with no task loaded. */
export type PostedFinding = z.infer<typeof postedSchema>;

/** What a review, or one of its comments, remembers. */
export type Note = z.infer<typeof noteSchema>;

/** How far the tasks have got. */
export type Progress = Omit<Note, "findings">;

const WORDS_IN_MARK = 16;
const WORD_HASH_LENGTH = 3;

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

/** A hash of a line without its indentation and its end, and then very short ones of some of its words. */
export function markOfLine(line: string): string {
  const words = (line.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => hash(word).slice(0, WORD_HASH_LENGTH));
  // Sorting picks much the same words of a long line, wherever it is edited.
  return [hash(line.trim()), ...[...new Set(words)].sort().slice(0, WORDS_IN_MARK)].join(" ");
}

/** Whether two marks may be of one line before and after an edit: they share half their words. */
export function areAlike(a: string, b: string): boolean {
  const [[, ...ofA], [, ...ofB]] = [a.split(" "), b.split(" ")];
  return ofA.filter((word) => ofB.includes(word)).length * 2 >= Math.max(ofA.length, ofB.length);
}
