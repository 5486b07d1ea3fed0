/** Imports within libraries that lead to code which nothing here uses. */
export const LEFT_OUT = [
  // Half of zod is its messages in other languages. English is imported by itself, and stays.
  "../locales/index.js",
  // For OIDC tokens, @actions/core would load a whole HTTP client at the start of every run.
  "./oidc-utils.js",
];
