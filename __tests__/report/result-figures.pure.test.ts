import { expect, test } from "vitest";
import { usageFigures } from "../../src/report/result-figures.js";

test.each([
  [{ inputTokens: 1000, cachedTokens: 839 }, "2 requests, 1,200 tokens (83% of input cached), $0.50"],
  [{ inputTokens: 1000, cachedTokens: 0 }, "2 requests, 1,200 tokens, $0.50"],
  [{}, "2 requests, 1,200 tokens, $0.50"],
])("usage with %j reads: %s", (input, text) => {
  expect(usageFigures({ requests: 2, tokens: 1200, cost: 0.5, ...input })).toBe(text);
});
