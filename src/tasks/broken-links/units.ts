const FIXTURES = /(?:^|\/)(?:[\w.-]*[_.-])?(?:fixtures?|testdata|test[_-]data|test[_-]?cases|snapshots__|mocks__)_*\//i;
const TESTS = /(?:^|\/)(?:tests?|__\w*(?:tests?|e2e)__|e2e|tests?[-_]\w+|\w+[-_]tests?)\//i;
const DOCUMENTATION = /(?:^|\/)(?:docs?|documentation|guides?|manual|content|wiki)\//i;

/** Whether a file lies among tests and their data. In a manual, `testing/fixtures/` is a topic like any other. */
export function isFixture(path: string): boolean {
  const at = Math.min(...[FIXTURES, TESTS].map((pattern) => pattern.exec(path)?.index ?? Infinity));
  return at < Infinity && !DOCUMENTATION.test(path.slice(0, at + 1));
}

/** Whether a page may well be broken on purpose. The README of a folder of tests is written for people. */
export function isTestData(path: string): boolean {
  return isFixture(path) && (FIXTURES.test(path) || !/^readme\.\w+$/i.test(path.split(TESTS).at(-1) ?? ""));
}
