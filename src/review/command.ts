export const VERBS = ["reject", "dismiss", "redo", "mute"] as const;

export type Verb = (typeof VERBS)[number];

/** What a reviewer asks for, in a comment or on the command line. `text` is the reason, or a redo's note. */
export type Command = { verb: Verb; text: string; force: boolean };

/** What a command did to one finding. In `message`, backticks mark code. */
export type Answer = { id: string; unit: string; done: boolean; message: string };
