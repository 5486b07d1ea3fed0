import { posix } from "node:path";
import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { matcher } from "../../src/core/globs.js";
import { plainPath } from "../../src/core/paths.js";
import { join } from "../../src/tasks/broken-links/paths.js";

const madeOf = (...parts: string[]) => fc.string({ unit: fc.constantFrom(...parts), minLength: 1, maxLength: 6 });
const path = madeOf("a", "A", "/", ".", ".md", "a/");
const options = { numRuns: 1000 };

test("a glob for a name in any folder matches what picomatch matches", () => {
  const name = madeOf("a", "*", "?", ".md", "[aA]", "{a,.md}", "{,a}", "/a", "a/**");
  fc.assert(
    fc.property(name, fc.array(path), (name, paths) => {
      const theirs = picomatch(`**/${name}`, { dot: true, windows: false });
      expect(paths.filter(matcher([`**/${name}`]))).toEqual(paths.filter((each) => theirs(each)));
    }),
    options,
  );
});

test("paths are made plain and joined as Node does it", () => {
  const plain = (joined: string) => joined.replace(/\/$/, "").replace(/^\.$/, "");
  fc.assert(
    fc.property(path, path, (folder, name) => {
      expect(join(folder, "", name)).toBe(plain(posix.join(".", folder, name)));
      if (/^(?:\/|\.\.(?:\/|$))/.test(posix.normalize(name))) expect(() => plainPath(name)).toThrow("is outside");
      else expect(plainPath(name)).toBe(plain(posix.normalize(name)));
    }),
    options,
  );
});
