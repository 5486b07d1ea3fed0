/** A helper that is given Go's `t` may assert. */
const ASSERTS =
  /assert|expect|should|must|raises|warns|throw|raise |check|verify|\bt\.(?!Log|Parallel|Helper)|\bt[,)]/i;
/** As in `import { equal } from "node:assert"`. */
const IMPORTED_ASSERTIONS = /\{([^{}]*)\}\s*(?:from\s*|=\s*require\()["'][^"']*(?:assert|testing)/g;
/** A definition, with the lines that are indented below it. */
const DEFINITION = /^([ \t]*)(?:async )?(?:def|func|function|const) (\w+).*(?:\s*\n\1[ \t].*)*/gm;

/** Tells whether a test of this file asserts, itself or through what the file imports or defines for that. */
export function assertsIn(fileText: string): (test: string) => boolean {
  const imported = [...fileText.matchAll(IMPORTED_ASSERTIONS)].flatMap(([, list = ""]) => list.match(/\w+/g) ?? []);
  const usesOneOf = (names: string[], text: string): boolean => {
    const code = codeOf(text);
    return ASSERTS.test(code) || names.some((name) => new RegExp(`\\b${name}[(.]`).test(code));
  };
  const helpers = [...fileText.matchAll(DEFINITION)].flatMap(([text, , name = ""]) =>
    usesOneOf(imported, text) ? name : [],
  );
  return (test) => usesOneOf([...imported, ...helpers], test);
}

/** Without its name, its strings and its comments, in which "should" asserts nothing. */
function codeOf(text: string): string {
  return text.replace(/(?:def|func) \w+\(.*|\(t\) =>|(["'`]).*?\1|(?:\/\/|# ).*/g, "");
}
