/** Where tests that live in a source file end is a matter for a parser. They come last by custom, so all the rest counts. */
const PATTERNS: [files: RegExp, tests: RegExp][] = [
  [/\.rs$/, /#\[(?:cfg\([^\]\n]*\btest\b|(?:\w+::)?test\b)[\s\S]*|\/\/[/!] *```[\s\S]*?\/\/[/!] *```/g],
  [/\.[cm]?[jt]sx?$/, /import\.meta\.vitest[\s\S]*/g],
  [/\.py$/, /^(?:(?:async )?def test_|class \w+\(.*TestCase\))[\s\S]*/gm],
  [/\.(?:py|ex)$/, /^[ \t]*(?:>>>|iex>) .*(?:\r?\n(?![ \t]*(?:"""|''')).*\S.*)*/gm],
];

/** The tests that stand in a source file itself: test modules and examples that are run from its comments. */
export function inlineTests(path: string, text: string): string[] {
  return PATTERNS.flatMap(([files, tests]) => (files.test(path) ? (text.match(tests) ?? []) : []));
}
