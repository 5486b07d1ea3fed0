import { z } from "../../../index.js";
import { NO_RULE, type Warning } from "../warning.js";

// Its `suggestions` may change what the code does, so only `fix` is read.
const message = z.object({
  ruleId: z.string().nullish(),
  message: z.string(),
  line: z.number().optional(),
  fix: z.object({ range: z.tuple([z.number(), z.number()]), text: z.string() }).optional(),
});
const report = z.array(z.object({ filePath: z.string(), messages: z.array(message) }));

export function parseEslint(data: unknown): Warning[] {
  return report.parse(data).flatMap(({ filePath, messages }) =>
    messages.map(({ ruleId, message, line, fix }) => ({
      path: filePath,
      line,
      rule: ruleId || NO_RULE,
      message,
      fix: fix && [{ start: { index: fix.range[0] }, end: { index: fix.range[1] }, text: fix.text }],
    })),
  );
}
