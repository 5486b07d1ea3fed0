// Stands in for zod's other languages.
export {};
