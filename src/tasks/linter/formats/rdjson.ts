import { z } from "../../../index.js";
import { NO_RULE, type Position, type Warning } from "../warning.js";

const position = z.object({ line: z.number().default(0), column: z.number().default(0) });
const range = z.object({ start: position, end: position.optional() });
const source = z.object({ name: z.string().optional() }).optional();
const diagnostic = z.object({
  message: z.string(),
  location: z.object({ path: z.string(), range: range.optional() }),
  code: z.object({ value: z.string().nullish() }).nullish(),
  suggestions: z.array(z.object({ range, text: z.string().default("") })).nullish(),
});
// A clean result may leave `diagnostics` out. Other keys mean that this is some other JSON.
const report = z.union([
  z.object({ source, diagnostics: z.array(diagnostic).nullable() }),
  z.strictObject({ source, severity: z.unknown().optional(), diagnostics: z.undefined().optional() }),
]);

export function parseRdjson(data: unknown): Warning[] {
  const parsed = report.parse(data);
  // Ruff lists its unsafe fixes too, with nothing to tell them by.
  const fixesAreSafe = parsed.source?.name !== "ruff";
  return (parsed.diagnostics ?? []).map(({ message, location, code, suggestions }) => {
    const fix = suggestions?.map(({ range: { start, end = start }, text }) => {
      // With no columns, a range is of whole lines.
      const last = start.column === 0 && end.column === 0 ? { ...end, column: Infinity } : end;
      return { start: toPosition(start), end: toPosition(last), text };
    });
    const line = location.range?.start.line || undefined;
    return { path: location.path, line, rule: code?.value || NO_RULE, message, fix: fixesAreSafe ? fix : undefined };
  });
}

function toPosition({ line, column }: z.output<typeof position>): Position {
  return { line, column: column || 1, counts: "bytes" };
}
