import { expect, test } from "vitest";
import { type Edit, editing, fixing, simplify } from "../support/simplify.js";
import { needs, withGoCache } from "../support/tools.js";

const JS = `import "./polyfill.js";

function unusedHelper() {}

function fromTemplate() {}

const timer = setTimeout(() => {}, 1);

export function neverCalled() {}

export function fee(kind, amount) {
  if (amount < 0) throw new Error("negative");
  if (kind === "card") return amount * 2;
  if (kind === "bank") return amount * 2;
  return amount;
}

export function rate(kind, net, gross) {
  if (kind === "net") return net + gross * net;
  if (kind === "gross") return gross + gross * net;
  return 0;
}

export function isLarge(kind, size) {
  if (kind === "box") return size > 10;
  if (kind === "bag") return size >= 10;
  return false;
}

export function label(kind, name) {
  if (kind === "a") return name.trim();
  if (kind === "b") return name.trim();
  return name;
}
`;
const JS_TEST = `import assert from "node:assert/strict";
import { fee, isLarge, label, rate } from "../src/fee.js";
assert.deepEqual([fee("card", 2), fee("bank", 2), fee("cash", 2)], [4, 4, 2]);
assert.deepEqual([rate("net", 1, 2), rate("other", 1, 2)], [3, 0]);
assert.deepEqual([isLarge("box", 11), isLarge("bag", 11), isLarge("tin", 11)], [true, true, false]);
for (const kind of ["a", "b", "c"]) label(kind, " x ");
`;

const PYTHON = `import itertools
import json
import plugins

HANDLERS = []


def register(function):
    HANDLERS.append(function)
    return function


@register
def _on_start():
    pass


class Shape:
    def _repr_html_(self):
        return ""


def nothing():
    return
    yield 1


def fee(kind, amount):
    if kind == "card":
        return amount * 2
    if kind == "bank":
        return amount * 2
    return amount


def limit(kind, low, high):
    if kind == "min":
        return low - high
    if kind == "max":
        return high - low
    return 0
`;
const PYTHON_TEST = `from shop import fee, limit
assert [fee("card", 2), fee("bank", 2), fee("cash", 2)] == [4, 4, 2]
assert [limit("min", 1, 2), limit("other", 1, 2)] == [-1, 0]
`;

const GO = `package shop

import _ "image/png"

const (
	small = iota
	medium
	Large
)

var ready bool

func init() { ready = true }

type kind int

func (k kind) String() string { return "kind" }

func onWindows() {}

func Fee(name string, amount int) int {
	if name == "card" {
		return amount * 2
	}
	if name == "bank" {
		return amount * 2
	}
	return amount
}

func Limit(name string, low, high int) int {
	if name == "min" {
		return high - low
	}
	if name == "max" {
		return low - high
	}
	panic(name)
	println("never")
	return 0
}
`;
const GO_TEST = `package shop

import "testing"

func TestShop(t *testing.T) {
	if Fee("card", 2) != 4 || Fee("bank", 2) != 4 || Fee("cash", 2) != 2 || Limit("min", 1, 2) != 1 {
		t.Fail()
	}
}
`;

const PROJECTS = {
  JavaScript: {
    path: "src/fee.js",
    verify: "node test/fee.test.js",
    files: {
      "package.json": '{ "type": "module" }',
      "src/fee.js": JS,
      "src/polyfill.js": "globalThis.ready = true;\n",
      "page.html": '<a onclick="fromTemplate()">\n',
      "test/fee.test.js": JS_TEST,
    },
  },
  Python: {
    path: "shop.py",
    verify: "python3 -B test_shop.py",
    files: {
      "shop.py": PYTHON,
      "plugins.py": "x = 1\n",
      "cli.py": "from shop import json\n",
      "test_shop.py": PYTHON_TEST,
    },
  },
  Go: {
    path: "shop.go",
    verify: withGoCache("go test ./..."),
    files: {
      "go.mod": "module shop\n\ngo 1.18\n",
      "shop.go": GO,
      "shop_windows.go": "package shop\n\nvar Hook = onWindows\n",
      "shop_test.go": GO_TEST,
    },
  },
};
type Project = keyof typeof PROJECTS;

async function tryEdit(project: Project, edit: Edit, entry = {}) {
  if (project === "Go") needs("go");
  const { path, verify, files } = PROJECTS[project];
  return simplify(files, editing(path, edit), { verify, include: path, ...entry });
}

/** The text from the start of `first` to the end of the next `last`. */
function span(text: string, first: string, last: string): string {
  const start = text.indexOf(first);
  return text.slice(start, text.indexOf(last, start) + last.length);
}

const MERGE_FEE: Edit = [
  span(JS, 'if (kind === "card")', '"bank") return amount * 2;'),
  'if (kind === "card" || kind === "bank") return amount * 2;',
];

// The project's tests pass after each of these, and the model approves of it.
test.each<[Project, string, Edit, string]>([
  ["JavaScript", "deletes a check", ['if (amount < 0) throw new Error("negative");', ""], "can run"],
  ["JavaScript", "deletes what a template calls", ["function fromTemplate() {}", ""], "may be used in page.html"],
  ["JavaScript", "deletes an export", ["export function neverCalled() {}", ""], "is public"],
  ["JavaScript", "deletes an import for effect", ['import "./polyfill.js";', ""], "there for its effect"],
  ["JavaScript", "deletes a constant with an effect", ["const timer = setTimeout(() => {}, 1);", ""], "have an effect"],
  ["JavaScript", "changes a signature", ["fee(kind, amount)", "fee(kind, amount = 0)"], "changes the signature"],
  ["JavaScript", "stops exporting", ["export function neverCalled", "function neverCalled"], "changes the signature"],
  [
    "JavaScript",
    "merges two branches that differ, one untested",
    [
      span(JS, 'if (kind === "net")', "gross + gross * net;"),
      'if (kind === "net" || kind === "gross") return net + gross * net;',
    ],
    "still pass if, in the old code",
  ],
  [
    "JavaScript",
    "merges two tested branches that differ at a boundary",
    [span(JS, 'if (kind === "box")', ">= 10;"), 'if (kind === "box" || kind === "bag") return size > 10;'],
    "The old code has `>=`",
  ],
  [
    "JavaScript",
    "rewrites what the tests run and never look at",
    [
      span(JS, 'if (kind === "a")', '"b") return name.trim();'),
      'if (kind === "a" || kind === "b") return name.trim();',
    ],
    "still pass if, in the old code",
  ],
  ["JavaScript", "forgets a variable", ["return gross + gross * net;", "return net + net * net;"], "uses `gross`"],
  ["Python", "deletes a registered function", ["@register\ndef _on_start():\n    pass", ""], "is a decorator"],
  ["Python", "deletes an import for effect", ["import plugins", ""], "there for its effect"],
  ["Python", "deletes an import that another file takes", ["import json", ""], "may be used in cli.py"],
  ["Python", "deletes a framework's hook", [span(PYTHON, "def _repr_html_", '""'), "pass"], "member of a type"],
  ["Python", "deletes what makes a generator", ["    yield 1\n", ""], "can run"],
  [
    "Python",
    "merges two branches that differ, one untested",
    [span(PYTHON, 'if kind == "min"', "high - low"), 'if kind == "min" or kind == "max":\n        return low - high'],
    "still pass if, in the old code",
  ],
  ["Go", "deletes init", ["func init() { ready = true }", ""], "used without being named"],
  ["Go", "deletes a method", ['func (k kind) String() string { return "kind" }', ""], "may satisfy an interface"],
  ["Go", "deletes what another platform uses", ["func onWindows() {}", ""], "may be used in shop_windows.go"],
  ["Go", "renumbers constants", ["\tmedium\n", ""], "depend on their order"],
  ["Go", "deletes an import for effect", ['import _ "image/png"', ""], "there for its effect"],
  [
    "Go",
    "merges two branches that differ, one untested",
    [span(GO, 'if name == "min"', "return low - high"), 'if name == "min" || name == "max" {\n\t\treturn high - low'],
    "still pass if, in the old code",
  ],
])("in %s, an edit that %s is only reported", async (project, _, edit, reason) => {
  const { result, state } = await tryEdit(project, edit);
  expect(result).toMatchObject({ code: 0, files: [], findings: { open: 1 } });
  expect(state).toContain(reason);
});

test.each<[Project, string, Edit, string]>([
  ["JavaScript", "deletion", ["function unusedHelper() {}", ""], "Nothing else in the repository names"],
  ["JavaScript", "rewrite", MERGE_FEE, "(6 in the old, 5 in the new)"],
  ["Python", "deletion", ["import itertools", ""], "Nothing else in this file names"],
  [
    "Python",
    "rewrite",
    [span(PYTHON, 'if kind == "card"', '"bank":'), 'if kind == "card" or kind == "bank":'],
    "(6 in the old, 5 in the new)",
  ],
  ["Go", "deletion", ['println("never")', ""], "stood after `panic(name)`"],
  [
    "Go",
    "rewrite",
    [span(GO, 'if name == "card"', '"bank" {'), 'if name == "card" || name == "bank" {'],
    "(6 in the old, 5 in the new)",
  ],
])("in %s, a sound %s is kept, with its proof", async (project, _, edit, proof) => {
  const { result, state } = await tryEdit(project, edit);
  expect(result.files, state).toEqual([PROJECTS[project].path]);
  expect(state).toContain(proof);
});

test("a break that fails the command without being run proves nothing", async () => {
  const { result, state } = await tryEdit("JavaScript", MERGE_FEE, { verify: "! grep -q length src/fee.js" });
  expect(result.files).toEqual([]);
  expect(state).toContain("fails even with the breaks switched off");
});

test("unusedExports lets an export go, unless keep names it", async () => {
  const edit: Edit = ["export function neverCalled() {}", ""];
  expect((await tryEdit("JavaScript", edit, { options: { unusedExports: true } })).result.files).toEqual([
    "src/fee.js",
  ]);
  const { result } = await tryEdit("JavaScript", edit, { options: { unusedExports: true, keep: ["neverCalled"] } });
  expect(result.files).toEqual([]);
});

test("a sound deletion does not carry a bad one that the same conversation made", async () => {
  const { path, verify, files } = PROJECTS.JavaScript;
  const script = fixing(
    path,
    "function unusedHelper",
    [path, "function unusedHelper() {}", ""],
    [path, "function fromTemplate() {}", ""],
  );
  const { result, state } = await simplify(files, script, { verify });
  expect(result.files).toEqual([]);
  expect(state).toContain("may be used in page.html");
});
