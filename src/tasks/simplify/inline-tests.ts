/** Only a parser could tell where such tests end. They come last by custom, so the rest of the file counts as tests. */
const PATTERNS: [files: RegExp, tests: RegExp][] = [
  [/\.rs$/, /#\[(?:cfg\([^\]\n]*\btest\b|(?:\w+::)?test\b)[\s\S]*|\/\/[/!] *```[\s\S]*?\/\/[/!] *```/g],
  [/\.[cm]?[jt]sx?$/, /import\.meta\.vitest[\s\S]*/g],
  [/\.py$/, /^(?:(?:async )?def test_|class \w+\(.*TestCase\))[\s\S]*/gm],
  [/\.(?:py|ex)$/, /^[ \t]*(?:>>>|iex>) .*(?:\r?\n(?![ \t]*(?:"""|''')).*\S.*)*/gm],
];

/** The tests that stand in a source file itself: test modules and examples that are run from its comments. */
export function inlineTests(path: string, text: string): string[] {
  return PATTERNS.filter(([files]) => files.test(path)).flatMap(([, tests]) => text.match(tests) ?? []);
}
