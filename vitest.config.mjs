import { defineConfig } from "vitest/config";

// Many nights in a row, seeded searches and whole installations. `npm run test:slow` runs them, and so does CI.
const SLOW = ["__tests__/**/*.slow.test.ts"];

const patient = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    globalSetup: "__tests__/support/build.ts",
    maxWorkers: 3,
    // Failures and a summary. To see every test, add `-- --reporter=verbose`.
    reporters: process.env.GITHUB_ACTIONS === "true" ? ["minimal", "github-actions"] : ["minimal"],
    projects: [
      { test: { ...patient, name: "quick", include: ["__tests__/**/*.test.ts"], exclude: SLOW } },
      { test: { ...patient, name: "slow", include: SLOW } },
    ],
  },
});
