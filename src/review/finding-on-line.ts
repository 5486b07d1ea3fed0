import { findQuote } from "../core/find-quote.js";
import type { OpenFinding } from "../core/open-finding.js";
import { fromTop } from "../core/paths.js";
import { ownerOf } from "../diff/claims.js";
import { offsets } from "../diff/differences.js";
import { editsOf } from "../diff/patch.js";
import type { Comment } from "../github/forge.js";
import type { FixRecord } from "../state/entry.js";
import { findingsOf, type State } from "../state/world.js";
import type { Resolved } from "./resolve-finding.js";

type Place = NonNullable<Comment["diffLine"]>;

const CHOICES_SHOWN = 10;

/** The finding that a comment on the diff is about. Where that is in doubt, the reviewer is asked for an id. */
export function findingOnLine(place: Place, state: State, root: string): Resolved {
  const text = place.text?.trim() ?? "";
  const findings = findingsOf(state);
  const fixesFor = ({ id, unit }: OpenFinding): FixRecord[] =>
    (state.units.get(unit)?.fixes ?? []).filter(
      (fix) => fix.findings.includes(id) && fix.patches.some(({ path }) => path === place.path),
    );
  const inFile = findings.filter(
    (finding) => fromTop(root, finding.path ?? "") === place.path || fixesFor(finding).length > 0,
  );
  const byText = inFile.filter((finding) =>
    finding.fix
      ? text !== "" && fixesFor(finding).some((fix) => changedLines(fix, finding.id, place).includes(text))
      : findQuote(text, finding.quote ?? "").length > 0,
  );
  // Lines move, so the number counts only to tell equal lines apart, or where no text matches.
  const byNumber = (among: OpenFinding[]): OpenFinding[] =>
    among.filter(({ line }) => line !== undefined && line === place.line);
  const [found = []] = [
    // In the state files, which are part of the diff, a line may hold the id itself.
    findings.filter(({ id }) => text.includes(id)),
    byNumber(byText),
    byText,
    byNumber(inFile),
    inFile.filter(({ line, fix }) => place.line === undefined || (line === undefined && !fix)),
  ].filter((each) => each.length > 0);
  if (found.length === 1) return { findings: found };
  const choices = (found.length > 0 ? found : inFile).slice(0, CHOICES_SHOWN).map(({ id }) => `\`${id}\``);
  if (found.length > 1) return { problem: `That line could mean ${choices.join(" or ")}, so give an id.` };
  const others = choices.length > 0 ? ` The file has ${choices.join(", ")}.` : "";
  return { problem: `No finding is on that line, so give an id.${others}` };
}

/** The lines, on the comment's side of the diff, that a fix changed for this finding or for none in particular. */
function changedLines({ patches }: FixRecord, id: string, { path, side }: Place): string[] {
  const version = side === "old" ? "before" : "after";
  return (patches.find((patch) => patch.path === path)?.hunks ?? []).flatMap((hunk) => {
    const spans = editsOf(hunk).flatMap((edit) => ((ownerOf(hunk, edit) ?? id) === id ? edit[version] : []));
    const starts = offsets(hunk[version]);
    return hunk[version].flatMap((line, index) => {
      const from = starts[index] ?? 0;
      return spans.some(({ start, end }) => start < from + line.length && from < Math.max(end, start + 1))
        ? line.trim()
        : [];
    });
  });
}
