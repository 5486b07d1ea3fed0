import { type FilePayload, SkipUnit } from "../index.js";
import { belongsToTests, NOT_OURS, SOURCE, SUPPORTING, TEST_SETUP, TESTS, without } from "./file-kinds.js";
import { handWrittenPayload, type PayloadInput } from "./skip-generated-files.js";

export const PRODUCT_CODE: string[] = [SOURCE, ...without(NOT_OURS, TESTS, TEST_SETUP, SUPPORTING)];

/** A target's own `include`, such as `src/**`, takes in tests as well. Those are skipped here. */
export function sourceFilePayload(input: PayloadInput): Promise<FilePayload> {
  if (belongsToTests(input.unit.path)) throw new SkipUnit("it is a test or a tool's settings");
  return handWrittenPayload(input);
}
