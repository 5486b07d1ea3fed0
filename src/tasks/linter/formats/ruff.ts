import { z } from "../../../index.js";
import { NO_RULE, type Position, type Warning } from "../warning.js";

const position = z.object({ row: z.number(), column: z.number() });
const edit = z.object({ content: z.string().nullish(), location: position, end_location: position });
const report = z.array(
  z.object({
    filename: z.string(),
    code: z.string().nullish(),
    message: z.string(),
    cell: z.number().nullish(),
    location: position.nullish(),
    fix: z.object({ applicability: z.string(), edits: z.array(edit) }).nullish(),
  }),
);

export function parseRuff(data: unknown): Warning[] {
  return report.parse(data).map(({ filename, code, message, cell, location, fix }) => {
    const warning = { path: filename, rule: code || NO_RULE, message };
    // In a notebook, rows are those of a cell and not of the file.
    if (typeof cell === "number") return warning;
    const edits = fix?.applicability === "safe" ? fix.edits : undefined;
    return {
      ...warning,
      line: location?.row,
      fix: edits?.map((each) => ({
        start: toPosition(each.location),
        end: toPosition(each.end_location),
        text: each.content ?? "",
      })),
    };
  });
}

function toPosition({ row, column }: z.output<typeof position>): Position {
  return { line: row, column, counts: "code points" };
}
