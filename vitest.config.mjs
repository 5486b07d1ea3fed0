import { defineConfig } from "vitest/config";

// Many nights in a row, seeded searches and whole installations. `npm run test:slow` runs them, and so does CI.
const SLOW = [
  "broken-links-built-sites",
  "end-to-end-jobs",
  "kill",
  "packaging",
  "publish-ended",
  "publish-gitea",
  "publish-history",
  "publish-life",
  "ready-made-cases",
  "respond-gitea",
  "sandbox-projects",
  "side-by-side",
  "work-list-example",
].map((name) => `__tests__/${name}.test.ts`);

const patient = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    globalSetup: "__tests__/support/build.ts",
    maxWorkers: 3,
    projects: [
      { test: { ...patient, name: "quick", include: ["__tests__/**/*.test.ts"], exclude: SLOW } },
      { test: { ...patient, name: "slow", include: SLOW } },
    ],
  },
});
