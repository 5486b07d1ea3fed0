import { expect, test } from "vitest";
import { joinBody, splitBody } from "../../../src/delivery/pull-request/shared-body.js";

const report = (item: string) =>
  `<!-- ai-tasks:report ${item} -->\n**Spelling** fixed one.\n\n- ${item}\n\n<details>\n</details>\n\nThe files in \`.ai-tasks/\` need no review. See the [full report](x).\n`;
const renewed = (body: string, item = "new") => joinBody(splitBody(body), () => report(item)) ?? "";
const [OLD, NEW] = [renewed("", "old"), renewed("")];
const LIST = "- [x] Read it\n\n<details>\n</details>";

test.for([
  ["nothing", OLD, NEW],
  ["a ticket above and a checklist below", `DOC-12\n\n${OLD}\n${LIST}`, `DOC-12\n\n${NEW}\n${LIST}\n`],
  ["a ticket on the marker's line", `DOC-12 ${OLD}`, `DOC-12\n\n${NEW}`],
  ["a line between ours", OLD.replace("- old", "DOC-12\n- old"), `${NEW}\nDOC-12\n`],
  ["words on a line of ours", OLD.replace("one.", "one. DOC-12"), `${NEW}\n**Spelling** fixed one. DOC-12\n`],
  ["a ticket, in an editor that ends lines with CRLF", `${OLD}DOC-12`.replaceAll("\n", "\r\n"), `${NEW}\nDOC-12\n`],
  ["a text in place of ours", "Mine.", `${NEW}\nMine.\n`],
  ["text around a body of 1.0.0", `DOC-12\n${report("old")}${LIST}`, `DOC-12\n\n${NEW}\n${LIST}\n`],
])("a body to which a person added %s", ([, edited, expected]) => {
  expect(renewed(edited)).toBe(expected);
  expect(renewed(expected)).toBe(expected);
});

test("the report makes room for people's text, and gives up if there is none", () => {
  const render = (bytes: number) => report("x") + "- a finding\n".repeat(Math.max(0, bytes - 200) / 12);
  const withText = (length: number) => joinBody({ above: "é".repeat(length), ours: "", below: "" }, render);
  expect(withText(20_000)).toMatch(/^é{20000}\n.*- a finding/s);
  expect(withText(20_000)?.length).toBeLessThan(65_536);
  expect(withText(65_500)).toBeUndefined();
});
