/** A call of a string's method, as data. A pattern is a text, or a regular expression's source and flags. */
export type SlugStep =
  | { method: "toLowerCase" | "trim" }
  | { method: "normalize"; form?: string }
  | { method: "replace" | "replaceAll"; pattern: string | [string, string]; replacement: string };

/** Undefined for a call that is none of the steps, or whose pattern might take long to match. */
export function slugStep(method: string, [first, second]: unknown[]): SlugStep | undefined {
  if (method === "toLowerCase" || method === "trim") return { method };
  if (method === "normalize") {
    if (first === undefined) return { method };
    return /^NFK?[CD]$/.test(`${first}`) ? { method, form: `${first}` } : undefined;
  }
  if ((method !== "replace" && method !== "replaceAll") || typeof second !== "string") return undefined;
  if (typeof first === "string") return { method, pattern: first, replacement: second };
  if (!(first instanceof RegExp) || !isQuick(first.source)) return undefined;
  return { method: "replace", pattern: [first.source, first.flags], replacement: second };
}

/** A short pattern with no repeated group and at most two repeats has little to backtrack over. */
function isQuick(source: string): boolean {
  const bare = source.replace(/\\[pPu]\{[^}]*\}|\\.|\[(?:[^\]\\]|\\.)*\]|\(\?(?:[:=!]|<[=!])/g, (part) =>
    part.startsWith("(") ? "(" : "x",
  );
  return bare.length < 30 && !/\)[*+{]/.test(bare) && (bare.match(/[*+{]/g) ?? []).length <= 2;
}

export function slugBySteps(steps: readonly SlugStep[]): (text: string) => string {
  const functions = steps.map((step): ((text: string) => string) => {
    if (step.method === "normalize") return (text) => text.normalize(step.form);
    if (!("pattern" in step)) return (text) => text[step.method]();
    const pattern = typeof step.pattern === "string" ? step.pattern : new RegExp(...step.pattern);
    // A step that multiplies its text must not be able to fill the memory.
    return (text) => text[step.method](pattern, step.replacement).slice(0, 1000);
  });
  return (text) => functions.reduce((result, next) => next(result), text.slice(0, 1000));
}
