import { defineTarget, defineTask } from "ai-tasks-action";

defineTask({
  id: "reads",
  defaultOptions: { strict: true },
  scope: () => [{ key: "a" }],
  payload: () => ({ text: "" }),
  async judge({ options, unit, payload, repo }) {
    // @ts-expect-error: there is no such option
    options.lenient;
    // @ts-expect-error: these units are not files
    unit.path;
    // @ts-expect-error: the task's own payload replaces the default
    payload.content;
    // @ts-expect-error: judging only reads
    await repo.write("a", "b");
    return [{ ruleId: "A", detail: "" }];
  },
  // @ts-expect-error: the judge gives no such field
  fix: ({ findings }) => findings[0]?.offset,
});

// @ts-expect-error: a unit needs a key
defineTask({ id: "a", scope: () => [{ path: "a" }] });
// @ts-expect-error: a finding needs a detail
defineTask({ id: "a", judge: () => [{ ruleId: "A" }] });
// @ts-expect-error: a misspelt setting
defineTask({ id: "a", inclde: "*" });
// @ts-expect-error: judging has no writing tools
defineTask({ id: "a", agent: { judgeTools: ["bash"] } });
// @ts-expect-error: only a flag or an input turns the sandbox off
defineTask({ id: "a", sandbox: "none" });
// @ts-expect-error: an entry holds data, not hooks
defineTarget({ tasks: { a: { verify() {} } } });
