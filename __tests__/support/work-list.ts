import { call, calls, type ModelReply, type ModelRequest, type Script, say, submit } from "./model.js";

export type Worker = {
  /** What is missing, given a way to search the files as the judge sees them. */
  judge(id: string): { pattern: string; path?: string; missing(found: string): string[] };
  /** The replies of one conversation, of which `attempt` came before. The last is followed by "Done." */
  work(id: string, attempt: number, request: ModelRequest): ModelReply[] | Promise<ModelReply[]>;
  split?(id: string): unknown[];
};

export function itemOf({ prompt }: ModelRequest) {
  const [, verb = "", id = ""] = /^(Judge|Do|Split) (\S+)\.$/m.exec(prompt) ?? [];
  return { verb, id };
}

/** A model for work lists. Its judge really looks at the files, with one search. */
export function worker({ judge, work, split }: Worker): Script {
  const attempts = new Map<string, number>();
  return async (request) => {
    const { verb, id } = itemOf(request);
    if (verb === "Split") return submit({ items: split?.(id) });
    if (verb === "Judge") {
      const { missing, ...search } = judge(id);
      if (request.turn === 0) return call("grep", search);
      return submit({ findings: missing(request.results[0]).map((detail) => ({ ruleId: "NOT_DONE", detail })) });
    }
    if (request.turn === 0) attempts.set(id, (attempts.get(id) ?? -1) + 1);
    return (await work(id, attempts.get(id) ?? 0, request))[request.turn] ?? say("Done.");
  };
}

export const writing = (files: Record<string, string>) =>
  calls(...Object.entries(files).map(([path, content]): [string, unknown] => ["write", { path, content }]));

/** The ids that conversations of one kind were about, in order. */
export function conversations(requests: ModelRequest[], kind: "Judge" | "Do" | "Split") {
  return requests
    .filter(({ turn }) => turn === 0)
    .map(itemOf)
    .flatMap(({ verb, id }) => (verb === kind ? id : []));
}
