import { z } from "../../../index.js";
import { NO_RULE, type Replacement, type Warning } from "../warning.js";

const number = z.number().optional();
const region = z.object({
  startLine: number,
  startColumn: number,
  endLine: number,
  endColumn: number,
  charOffset: number,
  charLength: number,
});
const artifact = z.object({ uri: z.string().optional(), uriBaseId: z.string().optional(), index: number });
const replacement = z.object({
  deletedRegion: region,
  insertedContent: z.object({ text: z.string().optional() }).optional(),
});
const change = z.object({ artifactLocation: artifact, replacements: z.array(replacement) });
const location = z.object({ artifactLocation: artifact, region: region.optional() });
const result = z.object({
  ruleId: z.string().nullish(),
  rule: z.object({ id: z.string().optional() }).optional(),
  kind: z.string().default("fail"),
  message: z.object({ text: z.string().optional(), id: z.string().optional() }),
  locations: z.array(z.object({ physicalLocation: location.optional() })).default([]),
  suppressions: z.array(z.object({ status: z.string().default("accepted") })).nullish(),
  fixes: z.array(z.object({ artifactChanges: z.array(change) })).default([]),
});
const run = z.object({
  tool: z.object({ driver: z.object({ name: z.string() }) }).optional(),
  columnKind: z.string().optional(),
  invocations: z.array(z.object({ executionSuccessful: z.boolean().optional() })).default([]),
  originalUriBaseIds: z.record(z.string(), artifact).default({}),
  artifacts: z.array(z.object({ location: artifact.optional() })).default([]),
  results: z.array(result),
});
const log = z.object({ runs: z.array(run).min(1) });

type Run = z.output<typeof run>;
type Result = z.output<typeof result>;

export function parseSarif(data: unknown): Warning[] {
  return log.parse(data).runs.flatMap((each) => {
    if (each.invocations.some(({ executionSuccessful }) => executionSuccessful === false)) {
      throw new Error("It says that the linter did not finish.");
    }
    return each.results.filter(isWarning).map((found) => toWarning(each, found));
  });
}

function isWarning({ kind, suppressions }: Result): boolean {
  const isSuppressed = suppressions?.some(({ status }) => status === "accepted");
  return !isSuppressed && !["pass", "notApplicable", "informational"].includes(kind);
}

function toWarning(from: Run, found: Result): Warning {
  const place = found.locations[0]?.physicalLocation;
  const path = place ? pathOf(from, place.artifactLocation) : "";
  return {
    path,
    line: place?.region?.startLine,
    rule: found.ruleId || found.rule?.id || NO_RULE,
    message: found.message.text ?? found.message.id ?? "",
    fix: fixOf(from, found, path),
  };
}

function pathOf({ artifacts, originalUriBaseIds }: Run, given: z.output<typeof artifact>): string {
  const { uri = "", uriBaseId = "" } = given.uri ? given : (artifacts[given.index ?? -1]?.location ?? {});
  if (uri.startsWith("file:")) return uri;
  const base = originalUriBaseIds[uriBaseId]?.uri;
  if (base?.startsWith("file:")) return new URL(uri, base).href;
  // Some linters write a plain path, in which a percent sign is itself.
  return uri.replace(/(?:%[\da-f]{2})+/gi, (escaped) => Buffer.from(escaped.replaceAll("%", ""), "hex").toString());
}

function fixOf(from: Run, { fixes }: Result, path: string): Replacement[] | undefined {
  // Ruff lists its unsafe fixes too, and so does ESLint its suggestions, with nothing to tell them by.
  if (/^(?:ruff|eslint)$/i.test(from.tool?.driver.name ?? "")) return undefined;
  // Several fixes are a choice, which is not ours to make.
  const changes = fixes.length === 1 ? (fixes[0]?.artifactChanges ?? []) : [];
  if (changes.some(({ artifactLocation }) => pathOf(from, artifactLocation) !== path)) return undefined;
  const replacements = changes.flatMap((each) => each.replacements).map((each) => toReplacement(from, each));
  return replacements.every((each) => each !== undefined) ? replacements : undefined;
}

function toReplacement(from: Run, given: z.output<typeof replacement>): Replacement | undefined {
  const { startLine, startColumn = 1, endLine, endColumn = Infinity, charOffset, charLength = 0 } = given.deletedRegion;
  const text = given.insertedContent?.text ?? "";
  const counts = from.columnKind === "unicodeCodePoints" ? "code points" : "utf-16";
  if (startLine !== undefined) {
    const start = { line: startLine, column: startColumn, counts } as const;
    return { start, end: { line: endLine ?? startLine, column: endColumn, counts }, text };
  }
  if (charOffset === undefined || charOffset < 0) return undefined;
  return { start: { index: charOffset }, end: { index: charOffset + charLength }, text };
}
