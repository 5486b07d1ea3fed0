import type { Files } from "../../../index.js";
import type { Anchors } from "../anchors/anchors.js";
import { parseDestination, pathTo, respell, urlOf } from "../page/destination.js";
import type { Link } from "../page/links.js";
import type { Resolver, Verdict } from "../readings/github.js";
import { isInSite, isRoute } from "../site.js";
import { Allowance, type Guess } from "./guess.js";
import { AnchorGuesser } from "./guess-anchor.js";
import { PathGuesser } from "./guess-path.js";
import type { NameIndex } from "./names.js";

/** Every place in a page that has one destination. */
export type Occurrences = [Link, ...Link[]];
export type Fault = Exclude<Verdict, { kind: "passes" }>;

/** `replacement` is the destination to write; without one, `candidates` are paths or anchors for a person to weigh. */
export type Advice = { replacement?: string; candidates: string[]; note?: string };

export const MOST_CANDIDATES = 4;

/** Works out repairs for one page. Make one for each judging. */
export class Repairer {
  private readonly allowance = new Allowance();
  private readonly anchorGuessers = new Map<Anchors, AnchorGuesser>();
  private readonly pathGuesser: PathGuesser;
  private site?: Promise<boolean>;

  constructor(
    private readonly files: Files,
    index: NameIndex,
    private readonly page: string,
    private readonly resolver: Resolver,
  ) {
    this.pathGuesser = new PathGuesser(files, index, page, this.allowance);
  }

  async advise(links: Occurrences, fault: Fault): Promise<Advice> {
    const { path, fragment } = parseDestination(links[0].url);
    if (fault.kind === "no anchor") {
      const { sure, candidates, note } = await this.guessAnchor(fragment, fault.anchors);
      const replacement = sure && (await this.proven(links, { fragment: sure }));
      return { replacement, note, candidates: (sure ? [sure] : candidates).map((name) => `#${name}`) };
    }
    // A site has its own top and addresses, and leaves links in HTML as they are written.
    const dependsOnSite = path.startsWith("/") || isRoute(path) || links.some(({ syntax }) => syntax === "html");
    const { sure, candidates } = await this.pathGuesser.guess(path, dependsOnSite && (await this.inSite()));
    return {
      replacement: sure && (await this.leadingTo(links, pathTo(this.page, sure, path))),
      candidates: candidates
        .slice(0, MOST_CANDIDATES + 1)
        .map((target) => pathTo(this.page, target, path.replace(/\/$/, ""))),
    };
  }

  private async leadingTo(links: Occurrences, path: string): Promise<string | undefined> {
    const destination = { ...parseDestination(links[0].url), path };
    const verdict = await this.resolver.follow(destination);
    if (verdict.kind !== "no anchor") return this.proven(links, { path });
    const { sure } = await this.guessAnchor(destination.fragment, verdict.anchors);
    return sure && this.proven(links, { path, fragment: sure });
  }

  /** The new destination, if it resolves wholly when it is read back. */
  private async proven(links: Occurrences, to: { path?: string; fragment?: string }): Promise<string | undefined> {
    const written = respell(links, to);
    const { kind } = await this.resolver.follow(parseDestination(urlOf(written, links[0].syntax)));
    return kind === "passes" ? written : undefined;
  }

  private async guessAnchor(fragment: string, anchors: Anchors): Promise<Guess> {
    const guesser = this.anchorGuessers.get(anchors) ?? new AnchorGuesser(anchors, this.allowance);
    this.anchorGuessers.set(anchors, guesser);
    return guesser.guess(fragment, await this.inSite());
  }

  private inSite(): Promise<boolean> {
    this.site ??= isInSite(this.files, this.page);
    return this.site;
  }
}
