import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ExtraFiles } from "./copy-ignored-files.js";

/** The folder for caches that tools keep in the home directory, which is new for each command in the sandbox. */
export class CacheFolder {
  readonly directory: string;
  private readonly contents: ExtraFiles;

  /** `home` must be a real path. */
  constructor(home: string) {
    this.directory = join(home, "caches");
    const backup = join(home, "kept-caches");
    for (const folder of [this.directory, backup]) mkdirSync(folder);
    this.contents = new ExtraFiles(backup, this.directory, backup, backup);
  }

  /** Makes what the folder holds now the state to which `restore` goes back. */
  keep(): Promise<void> {
    return this.contents.backUp(readdirSync(this.directory));
  }

  restore(): Promise<void> {
    return this.contents.restore(readdirSync(this.directory), () => false);
  }
}
