/** The source of the file that Node starts. It loads the rest by itself. */
export const LAUNCHER =
  'import { loadBundle } from "./cli/load-bundle.js"; loadBundle(__dirname, (request) => require(request));';

/** The source of `import.cjs`, which Node itself loads. */
export const IMPORTER = "module.exports = (id) => import(id);\n";
