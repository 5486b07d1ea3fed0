/** Each is loaded only when used. Raise a task's version when a change to it should have every unit judged again. */
export const readyMade: Record<string, () => Promise<{ task: unknown; version: string; asksNoModel?: true }>> = {
  "broken-links": async () => ({
    task: (await import("./broken-links/index.js")).default,
    version: "3",
    asksNoModel: true,
  }),
  proofread: async () => ({ task: (await import("./proofread/index.js")).default, version: "1" }),
  "docs-drift": async () => ({ task: (await import("./docs-drift/index.js")).default, version: "1" }),
  "docs-update": async () => ({ task: (await import("./docs-update/index.js")).default, version: "1" }),
  "test-gaps": async () => ({ task: (await import("./test-gaps/index.js")).default, version: "1" }),
  simplify: async () => ({ task: (await import("./simplify/index.js")).default, version: "1" }),
  lint: async () => ({ task: (await import("./lint/index.js")).default, version: "1" }),
  "work-list": async () => ({ task: (await import("./work-list/index.js")).default, version: "1" }),
};
