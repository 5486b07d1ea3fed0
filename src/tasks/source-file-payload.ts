import { type FilePayload, type Files, type FileUnit, SkipUnit } from "../index.js";
import { belongsToTests, NOT_OURS, SOURCE, SUPPORTING, TEST_SETUP, TESTS, without } from "./file-kinds.js";
import { writtenUnit } from "./skip-generated-files.js";

export const PRODUCT_CODE: string[] = [SOURCE, ...without(NOT_OURS, TESTS, TEST_SETUP, SUPPORTING)];

/** A target's own `include`, such as `src/**`, takes in tests as well. They are still no units. */
export function sourceUnit(input: { repo: Files; unit: FileUnit }): Promise<FilePayload> {
  if (belongsToTests(input.unit.path)) throw new SkipUnit("it is a test or a tool's settings");
  return writtenUnit(input);
}
