/** Loads the rules, and searches the text. */
export async function credentialsIn(text = "", { onlyCertain = false } = {}): Promise<string[]> {
  const { findCredentials } = await import("./rules.js");
  return findCredentials(text).flatMap(({ value, isCertain }) => (isCertain || !onlyCertain ? [value] : []));
}
