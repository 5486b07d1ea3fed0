import { type History, type Notes, z } from "../../../index.js";
import { lazy } from "../cached.js";
import type { Dead } from "../history/last-target.js";
import type { Place } from "../history/trace.js";
import type { Story } from "../history/tracer.js";
import { textIfAny } from "../page/pages.js";
import type { RepositoryFacts } from "../repository-facts.js";
import type { SiteIndex } from "../sites/site-index.js";

export type Question = {
  dead: Dead;
  /** The site on which the link is read. */
  site?: SiteIndex;
  /** Where names alone would send the link. */
  guess?: Place;
  /** The destination that leads to a place, if there is one that works. */
  write(place: Place): Promise<string | undefined>;
};

/** Gives undefined if the history cannot be fetched. */
export type AskHistory = (question: Question) => Promise<(Story & { replacement?: string }) | undefined>;

/** A page with more dead links than this was made for another place, and history will not help it. */
const MOST_LINKS_OF_PAGE = 200;

const noteSchema = z.object({
  place: z.object({ path: z.string(), anchor: z.string().optional() }).optional(),
  isPutAway: z.boolean().optional(),
  lastWorked: z.string().optional(),
  whatHappened: z.string().optional(),
  refutesGuess: z.boolean().optional(),
  /** A hash of the text at `place`. With another text there, the target may have moved on and left its name to another. */
  textAtPlace: z.string().optional(),
});
type Note = z.infer<typeof noteSchema>;

/** Sees to it that history is asked about a link once: not again in this run, and not on later nights. */
export class Stories {
  private readonly ofThisRun = new Map<string, Promise<Story | undefined>>();

  constructor(
    private readonly history: History,
    private readonly project: RepositoryFacts,
    private readonly hash: (text: string) => string,
  ) {}

  /** For one judging of a page, whose `notes` keep the stories. */
  askerWith(notes: Notes): AskHistory {
    let asked = 0;
    return async (question) => {
      if (++asked > MOST_LINKS_OF_PAGE) return {};
      const { dead, guess, write } = question;
      const name = this.hash(JSON.stringify([dead.page, dead.link.written, dead.fault.kind, guess]));
      const noted = parseNote(notes.get(name));
      const story: Story | undefined = noted && (await this.stands(noted)) ? noted : await this.trace(name, question);
      if (!story) return undefined;
      const textAtPlace = story.place && (await this.hashOfTextAt(story.place));
      if (!story.mayChange) notes.set(name, JSON.stringify(noteSchema.parse({ ...story, textAtPlace })));
      return { ...story, replacement: story.place && !story.isPutAway ? await write(story.place) : undefined };
    };
  }

  private async stands({ place, textAtPlace }: Note): Promise<boolean> {
    return !place || (textAtPlace !== undefined && textAtPlace === (await this.hashOfTextAt(place)));
  }

  /** Undefined for a folder, a picture or what is gone. */
  private async hashOfTextAt({ path }: Place): Promise<string | undefined> {
    const text = await textIfAny(this.project.files, path);
    return text === undefined ? undefined : this.hash(text);
  }

  private trace(name: string, { dead, site, guess }: Question): Promise<Story | undefined> {
    const story = this.ofThisRun.get(name) ?? this.tracer().then((tracer) => tracer.storyOf(dead, site, guess));
    this.ofThisRun.set(name, story);
    return story;
  }

  private readonly tracer = lazy(async () => {
    const { Tracer } = await import("../history/tracer.js");
    return new Tracer(this.history, this.project);
  });
}

function parseNote(note: string | undefined): Note | undefined {
  try {
    return note === undefined ? undefined : noteSchema.parse(JSON.parse(note));
  } catch {
    // The state is a file that people can edit.
    return undefined;
  }
}
