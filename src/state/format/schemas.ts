import { z } from "zod";
import { UserError } from "../../core/errors.js";
import type { FilePatch } from "../../core/file-patch.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import type { Memory } from "../world.js";
// The state files and the journal, exactly as they are stored. Released versions have written these shapes, so changing
// one takes a new format version and a migration. `stored-entry.ts` translates to the names that the code uses.

/** Format 2 added optional fields, evidence by lines and the ledger's table of evidence. These schemas read both. */
export const FORMAT_VERSION = 2;

const strings = z.array(z.string());
/** `strings` for a list that may name every unit, where a schema for each item is too slow. */
const manyStrings = z.custom<string[]>(
  (value) => Array.isArray(value) && value.every((item) => typeof item === "string"),
  "expected a list of strings",
);
const digests = z.record(z.string(), z.string());
const commitId = z.string().regex(/^[0-9a-f]{40,64}$/);
const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);

const proofSchema = z.object({ says: z.string(), command: z.string().optional(), result: z.string().optional() });

export const storedFindingSchema: z.ZodType<StoredFinding> = z.object({
  fingerprint: z.string(),
  id: z.string(),
  task: z.string(),
  unit: z.string(),
  ruleId: z.string(),
  discriminator: optionalText.transform((text) => text ?? ""),
  detail: z.string(),
  fragment: z.string(),
  path: optionalText,
  quote: optionalText,
  line: z.number().optional(),
  replacement: optionalText,
  reportedAt: z.string(),
  previousDecision: z
    .looseObject({ reason: z.string() })
    .nullish()
    .transform((value) => value ?? undefined),
  fix: z
    .object({ files: strings, fixedAt: z.string(), fragment: z.string(), proof: proofSchema.optional() })
    .nullish()
    .transform((value) => value ?? undefined),
  notFixed: optionalText,
});

const decisionSchema = z.object({
  file: z.string(),
  unit: z.string(),
  mute: z.string().optional(),
  rule: z.string(),
  discriminator: z.string().optional(),
  quote: z.string().optional(),
  fragment: z.string().optional(),
  finding: z.string().optional(),
  reason: z.string(),
  decidedAt: z.string().optional(),
});

const patchSchema: z.ZodType<FilePatch> = z.object({
  path: z.string(),
  kind: z.enum(["edited", "created", "removed"]),
  mode: z.enum(["100644", "100755"]).optional(),
  blob: z.string().optional(),
  hunks: z.array(
    z.object({
      at: z.number(),
      before: strings,
      after: strings,
      claims: z.array(z.object({ finding: z.string(), start: z.number(), end: z.number() })).optional(),
    }),
  ),
  outline: z.string(),
});

/** The parts of an entry that only the ledger holds. */
const ledgerEntrySchema = z.object({
  evidence: digests.optional(),
  unchecked: z.record(z.string(), z.number()).optional(),
  notes: z.record(z.string(), z.string()).optional(),
  notJudged: z.array(z.tuple([z.number(), z.number()])).optional(),
  paid: z.literal(true).optional(),
  toFixAgain: strings.optional(),
  waiting: z
    .object({
      findings: z.array(storedFindingSchema).optional(),
      idsByRule: z.record(z.string(), z.string()).optional(),
      needsFix: z.literal(true).optional(),
      toFix: z.record(z.string(), z.array(z.record(z.string(), z.unknown()))).optional(),
    })
    .optional(),
  newFaults: strings.optional(),
  toRedo: strings.optional(),
  hiddenBy: strings.optional(),
  dismissals: z
    .array(z.object({ finding: storedFindingSchema, fragment: z.string().optional(), closed: z.number().optional() }))
    .optional(),
  fixes: z
    .array(
      z.object({
        id: z.string(),
        order: z.number(),
        findings: strings,
        formerFindings: strings.optional(),
        before: z.string(),
        after: z.string(),
        patches: z.array(patchSchema),
        shard: z.string().optional(),
      }),
    )
    .optional(),
  traces: z
    .array(z.object({ findings: strings, from: z.string(), to: z.string(), places: strings, byModel: z.boolean() }))
    .optional(),
  undone: strings.optional(),
  unfixed: z.array(z.record(z.string(), z.unknown())).optional(),
  reportedOnly: z.literal(true).optional(),
  redo: z.object({ note: z.string() }).optional(),
  failure: z.object({ hash: z.string(), task: z.string(), count: z.number(), at: z.string() }).optional(),
  skipped: z.object({ hash: z.string(), task: z.string(), reason: z.string() }).optional(),
});

const entrySchema = z.lazy(() =>
  ledgerEntrySchema.extend({
    baseline: z.string().optional(),
    judged: z.object({ task: z.string(), on: z.string(), commit: commitId.optional() }).optional(),
    findings: z.array(storedFindingSchema).optional(),
    decisions: z.array(decisionSchema).optional(),
  }),
);

export const progressSchema = z.array(
  z.object({ key: z.string(), title: z.string(), done: z.boolean(), after: strings.optional() }),
);

export const rememberedTextsSchema = z.object({
  of: z.string(),
  at: z.string(),
  texts: z.record(z.string(), z.string()),
});
const remembered = z.record(z.string(), rememberedTextsSchema).optional();

const unitsWaiting = z.record(z.string(), z.number()).optional();

const memorySchema = z.object({
  cursor: z.string().optional(),
  unitsWaiting,
  base: commitId.optional(),
  accounted: z.number().optional(),
  handled: z.record(z.string(), z.string()).optional(),
  announced: strings.optional(),
  progress: progressSchema.optional(),
  remembered,
  settings: z
    .object({
      title: z.string(),
      target: z.string(),
      fileUnits: z.boolean(),
      verified: z.boolean(),
      rules: z.record(z.string(), z.string()),
      pullRequest: z.object({
        title: z.string().optional(),
        labels: strings.optional(),
        reviewers: strings.optional(),
        draft: z.boolean().optional(),
      }),
      commit: z.object({ prefix: z.string().optional(), signoff: z.boolean().optional() }),
    })
    .optional(),
}) satisfies z.ZodType<Memory>;

export const ledgerSchema = memorySchema.extend({
  version: z.literal([1, FORMAT_VERSION]),
  judged: z
    .array(z.object({ task: z.string(), on: z.string(), commit: commitId.optional(), units: manyStrings }))
    .default([]),
  evidence: z.record(z.string(), digests).optional(),
  // A unit's evidence is ids from the table above. Format 1 has the keys and digests themselves there.
  units: z
    .array(ledgerEntrySchema.extend({ key: z.string(), evidence: z.union([z.string(), digests]).optional() }))
    .default([]),
});

/** Built at its first use, since most runs find no journal. */
export const stepSchema = z.lazy(() =>
  z.object({
    changes: z.array(
      z.object({
        path: z.string(),
        content: z.string().nullable(),
        mode: z.enum(["100644", "100755"]).optional(),
        maskOf: z.string().optional(),
      }),
    ),
    needs: z.record(z.string(), z.string().nullable()),
    units: z.array(z.object({ key: z.string(), was: z.string(), now: entrySchema.nullable() })),
    commit: z
      .discriminatedUnion("kind", [
        z.object({
          kind: z.literal("fix"),
          id: z.string(),
          unit: z.string(),
          rules: strings,
          subject: z.string().optional(),
        }),
        z.object({ kind: z.literal("bookkeeping"), unit: z.string(), subject: z.string().optional() }),
        z.object({ kind: z.literal("take-back"), findings: strings }),
      ])
      .optional(),
    cursor: z.string().optional(),
    unitsWaiting,
    progress: progressSchema.optional(),
    remembered,
    comment: z.object({ id: z.string(), reply: z.string() }).optional(),
  }),
);

export type StoredEntry = z.infer<typeof entrySchema>;
export type StoredStep = z.infer<typeof stepSchema>;
export type Ledger = z.infer<typeof ledgerSchema>;

/** State that is whole, but that only a later version can read. It must never be passed over as broken. */
export class NewerFormatError extends UserError {}
