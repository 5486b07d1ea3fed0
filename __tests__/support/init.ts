import { WorkingFiles } from "../../src/commands/init/project-files.js";
import { type Files, Repo, scratchFolder } from "./repo.js";

/** A folder with these files, for the parts of init that need no git. */
export function projectWith(files: Files) {
  const folder = new Repo(scratchFolder());
  folder.write(files);
  return { folder, files: new WorkingFiles(folder.path, Object.keys(files).sort()) };
}
