import { describe, expect, test } from "vitest";
import { findingAfter, REPORTED } from "../../support/links.js";

type Edit = Record<string, string | null>;
/** The commits, oldest first; what becomes of the link; and the page that has it, if not README.md. */
type Row = [name: string, commits: Edit[], outcome: string, page?: string];

const BOIL = "Fill the kettle with fresh water, close the lid firmly and wait until the whistle sounds twice.";
const POUR = "Pour slowly over the leaves in a warm pot, then let them steep for about four minutes.";
const CLEAN = "Remove scale each month with vinegar, and rinse three times before anyone uses it again.";
const LICENCE = Array.from({ length: 30 }, (_, at) => `Clause ${at} binds party ${at * 7} in region ${at * 3}.`).join(
  "\n",
);
const SETUP = `# Setup\n\n## Boiling\n\n${BOIL}\n\n## Pouring\n\n${POUR}\n`;
const OTHER = `# Care\n\n${CLEAN}\n`;

const link = (destination: string) => `# Home\n\nBefore you make any tea, read [this](${destination}).\n`;
const start = (destination: string, more: Edit = {}): Edit => ({
  "README.md": link(destination),
  "docs/setup.md": SETUP,
  ...more,
});
const rename = (from: string, to: string, text = SETUP): Edit => ({ [from]: null, [to]: text });
const reword = (heading: string): Edit => ({ "docs/setup.md": SETUP.replace("Boiling", heading) });
const WITHOUT_BOILING = SETUP.replace(`## Boiling\n\n${BOIL}\n\n`, "");

function check(rows: Row[]) {
  test.each(rows)("%s", async (_name, commits, outcome, page = "README.md") => {
    expect((await findingAfter(page, commits)).newDestination ?? REPORTED).toBe(outcome);
  });
}

describe("a link to a file", () => {
  const FIRST = start("docs/setup.md");
  const RENAME = rename("docs/setup.md", "docs/brew.md");
  const plugin = (name: string, line: string) => `${LICENCE}\n\n# ${name}\n\n${line}\n`;
  const readme = (name: string) => `# ${name}\n\n${BOIL}\n`;
  check([
    ["follows a rename", [FIRST, RENAME], "docs/brew.md"],
    ["keeps an anchor that is still there", [start("docs/setup.md#pouring"), RENAME], "docs/brew.md#pouring"],
    [
      "follows a rename with edits",
      [FIRST, rename("docs/setup.md", "docs/brew.md", SETUP.replace("four", "five"))],
      "docs/brew.md",
    ],
    [
      "follows a rename with a new title",
      [FIRST, rename("docs/setup.md", "docs/brew.md", SETUP.replace("Setup", "Tea"))],
      "docs/brew.md",
    ],
    ["follows a chain of renames", [FIRST, RENAME, rename("docs/brew.md", "guide/tea.md")], "guide/tea.md"],
    ["follows a rename from long ago", [FIRST, RENAME, ...Array.from({ length: 600 }, () => ({}))], "docs/brew.md"],
    [
      "follows the text when another page takes the name",
      [FIRST, RENAME, { "docs/brew.md": OTHER, "docs/tea.md": SETUP }],
      "docs/tea.md",
    ],
    [
      "is left if the page then swapped names with another",
      [start("docs/setup.md", { "care.md": OTHER }), RENAME, { "docs/brew.md": OTHER, "care.md": SETUP }],
      REPORTED,
    ],
    [
      "is left if another page was moved over it, with edits",
      [start("docs/setup.md", { "care.md": OTHER }), RENAME, rename("care.md", "docs/brew.md", `${OTHER}\nMore.\n`)],
      REPORTED,
    ],
    [
      "is left if two pictures were swapped",
      [start("a.png", { "a.png": "1", "c.png": "2" }), rename("a.png", "b.png", "1"), { "b.png": "2", "c.png": "1" }],
      REPORTED,
    ],
    [
      "follows a page that was then rewritten bit by bit",
      [
        FIRST,
        RENAME,
        { "docs/brew.md": SETUP.replace(BOIL, CLEAN) },
        { "docs/brew.md": SETUP.replace(BOIL, CLEAN).replace(POUR, "Serve it.") },
      ],
      "docs/brew.md",
    ],
    [
      "is not sent to a namesake that came as the page went",
      [
        start("foo/setup.md", { "foo/setup.md": `# Foo\n\n${POUR}\n`, "docs/setup.md": null }),
        rename("foo/setup.md", "bar/setup.md", OTHER),
      ],
      REPORTED,
    ],
    ["takes the rename over a namesake", [start("docs/setup.md", { "old/setup.md": OTHER }), RENAME], "docs/brew.md"],
    ["follows a picture", [start("a.png", { "a.png": "1" }), rename("a.png", "img/b.png", "1")], "img/b.png"],
    ["follows a folder", [start("docs/"), rename("docs/setup.md", "manual/setup.md")], "manual/"],
    ["is left after a rename and a removal", [FIRST, RENAME, { "docs/brew.md": null }], REPORTED],
    [
      "is left if the new name was removed and used again",
      [FIRST, RENAME, { "docs/brew.md": null }, { "docs/brew.md": OTHER }],
      REPORTED,
    ],
    [
      "is not sent to the namesake of a removed page",
      [start("docs/setup.md", { "old/setup.md": OTHER }), { "docs/setup.md": null }],
      REPORTED,
    ],
    [
      "is sent to a namesake that is a copy of the removed page",
      [FIRST, { "new/setup.md": SETUP }, { "docs/setup.md": null }],
      "new/setup.md",
    ],
    [
      "is left if the new page was made of another one that is like it",
      [
        start("a.md", { "a.md": plugin("Plugin", BOIL), "b.md": plugin("Plugin", POUR) }),
        { "a.md": null, ...rename("b.md", "c.md", plugin("Plugin", POUR)) },
      ],
      REPORTED,
    ],
    ["is left if there are two copies", [FIRST, { ...RENAME, "docs/tea.md": SETUP }], REPORTED],
    [
      "is left if the page was split",
      [
        start("docs/setup.md", { "docs/setup.md": `${SETUP}\n${LICENCE.slice(0, 600)}\n` }),
        { ...rename("docs/setup.md", "docs/terms.md", `# Setup\n\n${LICENCE.slice(0, 600)}\n`), "docs/tea.md": SETUP },
      ],
      REPORTED,
    ],
    [
      "is left if two pages share only their boilerplate",
      [start("foo.md", { "foo.md": plugin("Foo", BOIL) }), rename("foo.md", "bar.md", plugin("Bar", POUR))],
      REPORTED,
    ],
    [
      "is left if other pages have the same text",
      [
        start("foo/README.md", { "foo/README.md": readme("Foo"), "baz/README.md": readme("Baz") }),
        rename("foo/README.md", "bar/README.md", readme("Bar")),
      ],
      REPORTED,
    ],
    [
      "is left if the file was empty",
      [start("a/__init__.py", { "a/__init__.py": "" }), rename("a/__init__.py", "b/__init__.py", "")],
      REPORTED,
    ],
    ["is left if the page went to an archive", [FIRST, rename("docs/setup.md", ".archive/setup.md")], REPORTED],
    [
      "follows a page into the archive that holds the link",
      [{ "archive/a.md": link("../docs/setup.md"), "docs/setup.md": SETUP }, rename("docs/setup.md", "archive/tea.md")],
      "tea.md",
      "archive/a.md",
    ],
    ["is left if the page went to an old version", [FIRST, rename("docs/setup.md", "docs/v1/setup.md")], REPORTED],
    [
      "is left if it was written after the rename",
      [start("docs"), RENAME, { "README.md": link("docs/setup.md") }],
      REPORTED,
    ],
    [
      "is left if it was written with the rename",
      [start("docs"), { ...RENAME, "README.md": link("docs/setup.md") }],
      REPORTED,
    ],
  ]);
});

describe("a link whose own page has moved", () => {
  const PAGE = link("README.md");
  const FIRST = { "a/README.md": OTHER, "b/README.md": SETUP, "a/page.md": PAGE };
  const MOVE = rename("a/page.md", "b/deep/page.md", PAGE);
  check([
    ["leads where it did", [FIRST, MOVE], "../../a/README.md", "b/deep/page.md"],
    [
      "follows its target too",
      [FIRST, MOVE, rename("a/README.md", "care.md", OTHER)],
      "../../care.md",
      "b/deep/page.md",
    ],
    ["is left in a copy of the page", [FIRST, { "b/deep/page.md": PAGE }], REPORTED, "b/deep/page.md"],
    [
      "leads back if only its sentence moved",
      [
        { "a.md": SETUP + link("#pouring"), "b.md": OTHER },
        { "a.md": SETUP, "b.md": OTHER + link("#pouring") },
      ],
      "a.md#pouring",
      "b.md",
    ],
    [
      "is left if it moved with no sentence",
      [
        { "a.md": `${SETUP}\n[Up](#setup)\n`, "b.md": OTHER },
        { "a.md": SETUP, "b.md": `${OTHER}\n[Up](#setup)\n` },
      ],
      REPORTED,
      "b.md",
    ],
  ]);
});

describe("a link to a heading", () => {
  const FIRST = start("docs/setup.md#boiling");
  const moveTo = (path: string, heading = "Boiling"): Edit => ({
    "docs/setup.md": WITHOUT_BOILING,
    [path]: `${OTHER}\n## ${heading}\n\n${BOIL}\n`,
  });
  const option = (name: string) => `## ${name}\n\nIt is a flag, and is off unless you set it in the file.\n\n`;
  check([
    ["follows new words", [FIRST, reword("Heat the water")], "docs/setup.md#heat-the-water"],
    ["follows them twice", [FIRST, reword("Heating"), reword("Hot water")], "docs/setup.md#hot-water"],
    ["follows a move to another page", [FIRST, moveTo("docs/care.md")], "docs/care.md#boiling"],
    ["follows a move with new words", [FIRST, moveTo("docs/care.md", "Heat")], "docs/care.md#heat"],
    [
      "follows new words and then a rename",
      [FIRST, reword("Heat"), rename("docs/setup.md", "tea.md", SETUP.replace("Boiling", "Heat"))],
      "tea.md#heat",
    ],
    [
      "follows new words from before its path was mended",
      [
        FIRST,
        reword("Heat"),
        { ...rename("docs/setup.md", "tea.md", SETUP.replace("Boiling", "Heat")), "README.md": link("tea.md#boiling") },
      ],
      "tea.md#heat",
    ],
    [
      "follows its half of a page that was split",
      [
        FIRST,
        { ...rename("docs/setup.md", "docs/pot.md", WITHOUT_BOILING), "docs/water.md": `# Boiling\n\n${BOIL}\n` },
      ],
      "docs/water.md#boiling",
    ],
    [
      "loses its anchor if the section became a page with no heading",
      [FIRST, { "docs/setup.md": WITHOUT_BOILING, "docs/water.md": `---\ntitle: Boiling\n---\n${BOIL}\n` }],
      "docs/water.md",
    ],
    [
      "gains a path if its section left the page",
      [
        { "a.md": link("#boiling") + SETUP },
        { "a.md": link("#boiling") + WITHOUT_BOILING, "b.md": `## Boiling\n\n${BOIL}\n` },
      ],
      "b.md#boiling",
      "a.md",
    ],
    [
      "takes the reworded heading over a similar one",
      [FIRST, { "docs/setup.md": `${SETUP.replace("Boiling", "Heat")}\n## The boiling\n\n${CLEAN}\n` }],
      "docs/setup.md#heat",
    ],
    [
      "is not sent to a similar heading that stood beside the removed one",
      [
        start("docs/setup.md#boiling", { "docs/setup.md": `${SETUP}\n## The boiling\n\n${CLEAN}\n` }),
        { "docs/setup.md": `${WITHOUT_BOILING}\n## The boiling\n\n${CLEAN}\n` },
      ],
      REPORTED,
    ],
    [
      "is not sent to a similar heading that came as the section went",
      [FIRST, { "docs/setup.md": `${WITHOUT_BOILING}\n## The boiling\n\n${CLEAN}\n` }],
      REPORTED,
    ],
    [
      "is left if the two sections share only a word or two",
      [start("a.md#limits", { "a.md": "## Limits\n\nNone so far.\n" }), { "a.md": "## Sponsors\n\nNone so far.\n" }],
      REPORTED,
    ],
    [
      "is left if it led to the second of two equal headings, and the first went",
      [
        start("a.md#example-1", { "a.md": `## Example\n\n${BOIL}\n\n## Example\n\n${POUR}\n` }),
        { "a.md": `## Example\n\n${POUR}\n` },
      ],
      REPORTED,
    ],
    [
      "is left if it led to the second of two equal headings, and that went",
      [
        start("a.md#example-1", { "a.md": `## Example\n\n${BOIL}\n\n## Example\n\n${POUR}\n` }),
        { "a.md": `## Example\n\n${BOIL}\n` },
      ],
      REPORTED,
    ],
    [
      "is left if its page was renamed, and it now leads to another of two equal headings",
      [
        start("a.md#example", { "a.md": `# A\n\n## Example\n\n${BOIL}\n\n## Example\n\n${POUR}\n` }),
        rename("a.md", "b.md", `# A\n\n## Example\n\n${BOIL}\n\n## Example\n\n${POUR}\n`),
        { "b.md": `# A\n\n## Example\n\n${POUR}\n` },
      ],
      REPORTED,
    ],
    [
      "keeps the number of its heading in a renamed page",
      [
        start("a.md#example-1", { "a.md": `# A\n\n## Example\n\n${BOIL}\n\n## Example\n\n${POUR}\n` }),
        rename("a.md", "b.md", `# A\n\n## Example\n\n${BOIL}\n\n## Example\n\n${POUR}\n`),
      ],
      "b.md#example-1",
    ],
    [
      "is left if another section took its place",
      [FIRST, { "docs/setup.md": SETUP.replace("Boiling", "Scale").replace(BOIL, CLEAN) }],
      REPORTED,
    ],
    [
      "is left if the two sections say what all the others do",
      [start("a.md#foo", { "a.md": option("Foo") + option("Baz") }), { "a.md": option("Bar") + option("Baz") }],
      REPORTED,
    ],
    [
      "is left if both are placeholders",
      [start("a.md#foo", { "a.md": "## Foo\n\nComing soon.\n" }), { "a.md": "## Bar\n\nComing soon.\n" }],
      REPORTED,
    ],
    [
      "is left if its page went, and one from the same template came",
      [
        start("foo.md#boiling", { "foo.md": `# Foo\n\n${POUR}\n\n## Boiling\n\n${BOIL}\n` }),
        rename("foo.md", "bar.md", `${OTHER}\n## Boiling\n\n${BOIL}\n`),
      ],
      REPORTED,
    ],
    [
      "is left if other pages have that section too",
      [start("docs/setup.md#boiling", { "docs/soup.md": `# Soup\n\n## Boiling\n\n${BOIL}\n` }), moveTo("docs/care.md")],
      REPORTED,
    ],
    ["is left if the section went to two pages", [FIRST, { ...moveTo("docs/a.md"), ...moveTo("docs/b.md") }], REPORTED],
    [
      "is left if the section was split",
      [
        start("a.md#tea", { "a.md": `## Tea\n\n${BOIL}\n\n${POUR}\n\n${CLEAN}\n` }),
        { "a.md": `## Making tea\n\n${BOIL}\n\n${POUR}\n\n## Care\n\n${CLEAN}\n` },
      ],
      REPORTED,
    ],
    [
      "is left if it was reworded and then removed",
      [FIRST, reword("Heat"), { "docs/setup.md": WITHOUT_BOILING }],
      REPORTED,
    ],
    ["is left if the page has the new heading twice", [FIRST, reword("Pouring")], REPORTED],
    [
      "is left if it was written after the rewording",
      [start("docs"), reword("Heat"), { "README.md": link("docs/setup.md#boiling") }],
      REPORTED,
    ],
  ]);
});

describe("a link on a site", () => {
  const matter = (lines: string, text = SETUP) => `---\n${lines}\n---\n${text}`;
  const hugo = (page: string): Edit => ({
    "hugo.toml": 'baseURL = "https://example.invalid/"',
    "content/_index.md": matter("title: Home", link("/docs/setup/")),
    "content/docs/setup.md": page,
  });
  const [PLAIN, WITH_SLUG] = [matter("title: Setup"), matter("title: Setup\nslug: start")];
  const HOME = "content/_index.md";
  check([
    [
      "follows a rename, as a route",
      [hugo(PLAIN), rename("content/docs/setup.md", "content/tea/brew.md", PLAIN)],
      "/tea/brew/",
      HOME,
    ],
    ["follows a new slug", [hugo(PLAIN), { "content/docs/setup.md": WITH_SLUG }], "/docs/start/", HOME],
    [
      "is left if the page never had that route",
      [hugo(WITH_SLUG), rename("content/docs/setup.md", "content/docs/brew.md", WITH_SLUG)],
      REPORTED,
      HOME,
    ],
    [
      "is left if the page has left the site",
      [hugo(PLAIN), rename("content/docs/setup.md", "notes/brew.md", PLAIN)],
      REPORTED,
      HOME,
    ],
    [
      "gets the site's spelling of the new heading",
      [
        { "mkdocs.yml": "site_name: Tea", "docs/index.md": link("setup.md#boiling"), "docs/setup.md": SETUP },
        reword("Heat & wait"),
      ],
      "setup.md#heat-wait",
      "docs/index.md",
    ],
  ]);
});

test("a finding names each commit that moved the target, or the one that broke the link", async () => {
  const commits = [
    start("docs/setup.md#boiling"),
    reword("Heat"),
    rename("docs/setup.md", "tea.md", SETUP.replace("Boiling", "Heat")),
  ];
  expect((await findingAfter("README.md", commits)).detail).toContain(
    "The heading was reworded in commit commit2. Its target was renamed in commit commit3.",
  );
  expect((await findingAfter("README.md", [...commits, { "tea.md": null }])).detail).toContain(
    "The link worked until commit commit2.",
  );
  const putAway = await findingAfter("README.md", [start("docs/setup.md"), rename("docs/setup.md", "attic/tea.md")]);
  expect(putAway.detail).toContain("renamed in commit commit2. It may mean `attic/tea.md`.");
});

test("what an earlier judging noted is dropped once its target has moved on and left its name to another", async () => {
  const notes = new Map();
  const commits = [start("docs/setup.md"), rename("docs/setup.md", "docs/brew.md")];
  expect((await findingAfter("README.md", commits, notes)).newDestination).toBe("docs/brew.md");
  // With no history at all, only the note can give the repair.
  const squashed = [{ "README.md": link("docs/setup.md"), "docs/brew.md": SETUP }];
  expect((await findingAfter("README.md", squashed, notes)).newDestination).toBe("docs/brew.md");

  const later = [...commits, { "docs/brew.md": OTHER, "docs/tea.md": SETUP }];
  expect((await findingAfter("README.md", later, notes)).newDestination).toBe("docs/tea.md");
});
