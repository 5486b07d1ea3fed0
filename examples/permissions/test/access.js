import assert from "node:assert/strict";
import { test } from "node:test";
import { unpaid } from "../app/billing.js";
import { addEvent } from "../app/events.js";
import { exportMembers } from "../app/export.js";
import { listMembers } from "../app/members.js";
import { menu } from "../app/menu.js";
import { activity } from "../app/reports/activity.js";
import { dues } from "../app/reports/dues.js";
import { size } from "../app/reports/size.js";
import { rename } from "../app/settings.js";
import { reminders } from "../bin/remind.js";

const ROLES = ["admin", "treasurer", "member", "guest"];
const club = { name: "Rowing", fee: 40, events: [], members: [{ name: "Member 1", paid: false }] };
const allowed = new Map([
  [listMembers, ["admin", "treasurer", "member"]],
  [addEvent, ["admin", "member"]],
  ...[rename, exportMembers].map((page) => [page, ["admin"]]),
  ...[unpaid, reminders, dues, size, activity].map((page) => [page, ["admin", "treasurer"]]),
]);

for (const [page, roles] of allowed) {
  test(`${page.name} is open to ${roles.join(", ")} alone`, () => {
    for (const role of ROLES) {
      const open = () => page({ role }, club, "Regatta");
      if (roles.includes(role)) assert.doesNotThrow(open);
      else assert.throws(open, /Forbidden/);
    }
  });
}

test("only an admin's menu has the settings", () => {
  assert.deepEqual(
    ROLES.filter((role) => menu({ role }).includes("Settings")),
    ["admin"],
  );
});
