import type { Redact } from "../core/redact.js";
import type { Person } from "../git/make-commits.js";
import type { Store } from "../git/private-store.js";
import type { Remote } from "../git/remote.js";
import type { Forge } from "../github/forge.js";

/** The remote repository and its forge, which every instance of a run publishes through. */
export type ForgeContext = {
  store: Store;
  remote: Remote;
  forge: Forge;
  author: Person;
  redact: Redact;
  /** Await it before `redact` is given text that is new, such as a reviewer's. */
  loadRules(): Promise<void>;
  /** Logins that may give commands whatever the forge says. */
  maintainers: readonly string[];
  /** Whether GitHub is to sign our commits. Undefined leaves that to the repository's rules. */
  signCommits?: boolean;
  buildUrl?: string;
};
