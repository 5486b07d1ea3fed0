const FIXTURES = /(?:^|\/)(?:[\w.-]*[_.-])?(?:fixtures?|testdata|test[_-]data|test[_-]?cases|snapshots__|mocks__)_*\//i;
const TESTS =
  /(?:^|\/)(?:tests?|__\w*(?:tests?|e2e)__|e2e|tests?[-_](?:e2e|tap|unit|integration|d|sites?|projects?|repos?)|(?:e2e|unit|integration|smoke|ui)[-_]tests?)\//i;
const VENDORED = /(?:^|\/)(?:node_modules|bower_components|_?vendor(?:ed)?|third[_-]party)\//i;
const DOCUMENTATION = /(?:^|\/)(?:docs?|documentation|guides?|manual|content|wiki)\//i;

/**
 * Whether a file lies among tests, their data or someone else's code. In a manual, `fixtures/` is a topic like any
 * other.
 */
export function isTestOrVendored(path: string): boolean {
  const at = Math.min(...[FIXTURES, TESTS, VENDORED].map((pattern) => pattern.exec(path)?.index ?? Infinity));
  return at < Infinity && !DOCUMENTATION.test(path.slice(0, at + 1));
}

/** Whether a page may be broken on purpose, or is not ours to change. The README of a folder of tests is for people. */
export function isSkippedByDefault(path: string): boolean {
  const isAboutTests =
    !FIXTURES.test(path) &&
    !VENDORED.test(path) &&
    /^(?:readme|contributing)\.\w+$/i.test(path.split(TESTS).at(-1) ?? "");
  return isTestOrVendored(path) && !isAboutTests;
}
