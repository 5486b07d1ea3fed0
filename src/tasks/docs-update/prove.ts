import { type Proof, type ProveFixInput, type ProveFixResult, z } from "../../index.js";
import { isAbout } from "./additions.js";
import { addedPassages, type Change, type ChangedFile, readChange, showChange, showDiff } from "./change.js";
import type { Code, Place } from "./code.js";
import { SECOND_LOOK } from "./instructions.js";
import type { CommitFinding } from "./judge.js";
import { traceNames } from "./trace-names.js";
import type { CommitUnit } from "./units.js";

const LINES_AROUND = 12;
/** With more, the runner would cut the sentence short. */
const MOST_PLACES_SHOWN = 3;

type Input = ProveFixInput<object, Code, CommitUnit, CommitFinding>;

/** A fix is kept if the code has every name that it adds, and a fresh conversation finds nothing wrong with it. */
export async function proveAdditions(input: Input): Promise<ProveFixResult> {
  const { repo, before, files, findings, shared: code } = input;
  const change = await readChange(input);
  if (!change) return { declined: "Its commit is no longer in the history." };
  const pages: ChangedFile[] = [];
  for (const path of files) pages.push({ path, before: await before.repo.read(path), after: await repo.read(path) });

  const passages: { above: string; text: string; places: Map<string, Place> }[] = [];
  for (const page of pages) {
    for (const passage of addedPassages(page)) {
      const { places, complaint } = await traceNames(input, change, page.before, passage);
      if (complaint) return { refused: complaint };
      passages.push({ ...passage, places });
    }
  }

  const likely = change.code.map(({ path }) => path);
  const proofs: (Proof | undefined)[] = [];
  for (const { name } of findings.map(({ feature }) => feature)) {
    const own = passages.filter((passage) => isAbout(name, passage));
    const place = await code.find(repo, name, likely);
    if (own.length > 0 && !place) return { refused: `The code no longer has ${name}.` };
    const others = own.flatMap(({ places }) => [...places]);
    proofs.push(place && own.length > 0 ? describe(new Map([[name, place], ...others])) : undefined);
  }

  const objections = await takeSecondLook(input, change, pages);
  return objections.length > 0 ? { refused: `A second look objected: ${objections.join(" ")}` } : { proofs };
}

function describe(places: ReadonlyMap<string, Place>): Proof {
  const shown = [...places].slice(0, MOST_PLACES_SHOWN).map(([name, { path, line, spelling }]) => {
    return `\`${name}\` at ${path}:${line}${spelling === name ? "" : ` (as \`${spelling}\`)`}`;
  });
  const more = places.size > shown.length ? `, and ${places.size - shown.length} more` : "";
  return {
    says: `The code has each name that this adds: ${shown.join(", ")}${more}. Only a model has checked what it says of them.`,
  };
}

async function takeSecondLook({ agent }: Input, change: Change, pages: readonly ChangedFile[]): Promise<string[]> {
  const diff = pages.map((page) => showDiff(page, LINES_AROUND)).join("");
  const { output } = await agent.run({
    system: SECOND_LOOK,
    prompt: `Check these additions to the docs, for commit ${change.id.slice(0, 7)}:\n\n${diff}\n${showChange(change).text}`,
    outputSchema: z.object({ objections: z.array(z.string().min(1)).describe("Empty if the additions can stay.") }),
  });
  return output.objections;
}
