import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    globalSetup: "__tests__/support/build.ts",
    include: ["__tests__/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
  },
});
