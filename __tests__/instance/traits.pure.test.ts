import { expect, test } from "vitest";
import { traitsOf } from "../../src/instance/traits.js";

const PLAIN = {
  unitsAreFiles: true,
  hashing: "blob",
  payloadIsFile: true,
  judgeIsRepeatable: false,
  judgeTakesFocus: true,
  takesEdits: true,
  takesAnyRule: false,
  hasGuard: false,
  provesFindings: false,
  provesFixes: false,
  findsChecks: false,
  findsCheckouts: false,
  fixIsTrusted: false,
  verifiesWith: "nothing",
  keepsBookkeeping: false,
  canBeSharded: true,
  usesCursor: true,
};

test.each([
  [[], [], {}],
  [["scope"], [], { unitsAreFiles: false, hashing: "payload" }],
  [["scope", "contentHash"], [], { unitsAreFiles: false, hashing: "contentHash" }],
  [["payload"], [], { payloadIsFile: false }],
  [["judge"], [], { judgeIsRepeatable: true, judgeTakesFocus: false }],
  [["fix"], [], { fixIsTrusted: true, takesEdits: false }],
  [["guard"], [], { hasGuard: true }],
  [["findCheckouts"], [], { findsCheckouts: true }],
  [["conclude"], [], { keepsBookkeeping: true, canBeSharded: false, usesCursor: false }],
  [["findVerify"], [], { verifiesWith: "found commands" }],
  [["findVerify"], ["npm test"], { verifiesWith: "commands" }],
  [["findVerify", "verify"], [], { verifiesWith: "hook" }],
])("the hooks %j with the verify commands %j differ from a plain task by %j", (names, commands, differences) => {
  const hooks = Object.fromEntries(names.map((name) => [name, () => {}]));
  expect(traitsOf(hooks, commands)).toEqual({ ...PLAIN, ...differences });
});
