import type { Entry, EntryFields } from "./entry.js";

/** Only `transitions/` and `format/` may import this file, and `npm run layers` checks that. */
export function makeEntry(fields: EntryFields): Entry {
  return fields as Entry;
}
