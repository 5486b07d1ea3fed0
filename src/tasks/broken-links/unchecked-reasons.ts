/** What could not be checked, and why. The result lists these with their counts after "Not checked:". */
export const UNCHECKED = {
  otherFormat: "reStructuredText and AsciiDoc pages",
  role: "links written as Sphinx roles",
  template: "links that a template fills in",
  madeAnchor: "anchors that a plugin, template or component may make",
  madePage: "links to files that the site's build may make",
  rewritten: "links that a theme or plugin may rewrite",
  redirected: "links that the host may redirect",
  outside: "links that leave the site for the rest of its host",
  unknownSite: "links that depend on a site whose rules are unknown",
  shownElsewhere: "links in text that is shown on another page",
  noHistory: "where dead links used to lead, since the history could not be fetched",
} as const;

export type Unchecked = keyof typeof UNCHECKED;
