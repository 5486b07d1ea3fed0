export { toSlug, toSlug as slugify } from "./slug.js";
