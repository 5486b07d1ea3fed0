import fc from "fast-check";
import { expect, test } from "vitest";
import { hash } from "../../../src/core/hash.js";
import { parseState } from "../../../src/state/format/read-state.js";
import { formatState } from "../../../src/state/format/write-state.js";

const ledgerOf = (units) => formatState({ units, memory: {} }, "", new Map()).get("ledger.json") as string;
const parse = (ledger: string) => new Map(parseState("state", new Map([["ledger.json", Buffer.from(ledger)]])).units);

test("when 5,000 units each read 30 files and one file changes, a few lines change, and in them only the judged units", () => {
  const fileKey = (file: number) => `read:src/module-${file % 40}/file-${file}.ts`;
  const judged = { version: "v", at: "2026-01-01" };
  const before = new Map(
    Array.from({ length: 5000 }, (_, unit) => {
      const keys = Array.from({ length: 30 }, (_, n) => fileKey((unit * 7 + n * 31) % 1000));
      return [`docs/${unit}.md`, { judged, evidence: Object.fromEntries(keys.map((key) => [key, hash(key)])) }];
    }),
  );
  // The budget ends the run before all of the file's readers are judged.
  const again = [...before].filter(([, { evidence }]) => fileKey(1) in evidence).slice(0, 100);
  const after = new Map(before);
  for (const [key, { evidence }] of again) {
    after.set(key, { judged: { ...judged, at: "2026-01-02" }, evidence: { ...evidence, [fileKey(1)]: hash("new") } });
  }

  const [old, now] = [ledgerOf(before), ledgerOf(after)];

  const oldLines = new Set(old.split("\n"));
  const added = now.split("\n").filter((line) => !oldLines.has(line));
  expect(added.length).toBeLessThan(10);
  const oldUnits = new Set(JSON.parse(old).units.map((unit) => JSON.stringify(unit)));
  const changed = JSON.parse(now).units.filter((unit) => !oldUnits.has(JSON.stringify(unit)));
  expect(changed.map(({ key }) => key).sort()).toEqual(again.map(([key]) => key).sort());
  expect(now.length).toBeLessThan(1_600_000);
});

test("a ledger of format 2 is read and written just so", () => {
  const judged = { version: "v", at: "2026-01-01", commit: "a".repeat(40) };
  const units = new Map([
    ["a.md", { judged, evidence: { "lines:b.ts": "bab081fdb737 10+3:604e20a5e39c:1", "read:a.ts": "1c4460a047b8" } }],
    ["b.md", { judged, evidence: { "lines:b.ts": "bab081fdb737 30+1:d85c9d4d6d21:1", "read:a.ts": "1c4460a047b8" } }],
  ]);

  expect(ledgerOf(units)).toMatchInlineSnapshot(`
    "{
      "version": 2,
      "judged": [
        {"task":"v","on":"2026-01-01","commit":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","units":["a.md","b.md"]}
      ],
      "evidence": {
        "lines:b.ts":{"eBoopI":"bab081fdb737 10+3:604e20a5e39c:1","AIR1-L":"bab081fdb737 30+1:d85c9d4d6d21:1"},
        "read:a.ts":{"3H4Pj8":"1c4460a047b8"}
      },
      "units": [
        {"key":"a.md","evidence":"eBoopI 3H4Pj8"}, {"key":"b.md","evidence":"AIR1-L 3H4Pj8"}
      ]
    }
    "
  `);
  expect(parse(ledgerOf(units))).toEqual(units);
});

test("a ledger that lacks evidence which a unit names is refused", () => {
  const ledger = JSON.stringify({ version: 2, units: [{ key: "a.md", evidence: "abcdef" }] });

  expect(() => parse(ledger)).toThrow(/ledger.json is not a valid state file: some evidence of a.md is missing/);
});

test("a baseline is read as JSON reads it, and refused where JSON refuses it, however it was edited", () => {
  const key = fc.string({ unit: fc.constantFrom("a", "1", "é", "😀", '"', "\\", ": ", "\t", "}"), maxLength: 3 });
  const hashes = fc.dictionary(key, fc.constantFrom("1c4460a047b8", "", "!a b"), { maxKeys: 4 });
  const slip = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", ",", "\n", "\r", '"', "\t", "}\n", '  "a": "b",\n'));
  const outcomeOf = (read) => {
    try {
      return new Map(read());
    } catch {
      return "refused";
    }
  };
  fc.assert(
    fc.property(hashes, fc.option(slip, { freq: 3 }), (hashes, slip) => {
      const saved = `${JSON.stringify(hashes, null, 2)}\n`;
      const [at, dropped, typed] = slip ? [slip[0] % saved.length, slip[1], slip[2]] : [0, 0, ""];
      const bytes = Buffer.from(saved.slice(0, at) + typed + saved.slice(at + dropped));
      const ours = () => [...parseState("state", new Map([["baseline.json", bytes]])).units];
      const theirs = () => Object.entries(JSON.parse(`${bytes}`)).map(([key, baseline]) => [key, { baseline }]);
      expect(outcomeOf(ours)).toEqual(outcomeOf(theirs));
    }),
    { numRuns: 3000 },
  );
});
