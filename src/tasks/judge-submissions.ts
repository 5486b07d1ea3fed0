import { type AgentEvent, type DefaultJudgeInput, type Finding, findQuote, locateQuote, textOf, z } from "../index.js";
import { splitPayload } from "./default-prompts.js";
import { readUnit } from "./read-unit.js";

/** The agent gives up at the correction after this many. */
const MOST_CORRECTIONS = 3;

const resultShape = z.object({ findings: z.array(z.unknown()) });
const findingShape = z.looseObject({
  ruleId: z.string(),
  detail: z.string().min(1),
  quote: z.string().optional(),
  replacement: z.string().optional(),
});

/** All that the default judge's model has submitted. A complaint about one finding must not lose the others. */
export class Submissions {
  private readonly text: string;
  private readonly submitted: Finding[] = [];
  private corrections = 0;

  constructor(private readonly input: DefaultJudgeInput) {
    this.text = splitPayload(input.payload).content ?? textOf(input.payload);
  }

  get wereAllRefused(): boolean {
    return this.corrections > MOST_CORRECTIONS;
  }

  /** Sees a result even where the schema refuses it. */
  note(event: AgentEvent): void {
    if (event.kind === "correction") this.corrections++;
    if (event.kind !== "turnEnd") return;
    for (const { name, input } of event.calls) {
      const listed = resultShape.safeParse(input).data?.findings ?? [];
      for (const item of name === "submit_result" ? listed : []) {
        const finding = findingShape.safeParse(item).data;
        if (finding && Object.hasOwn(this.input.task.rules, finding.ruleId)) this.submitted.push(finding);
      }
    }
  }

  /** What the model has to correct. Once it has had one chance, a result that is partly sound is taken as it is. */
  async complaintAbout(findings: readonly Finding[]): Promise<string | undefined> {
    const problems = await Promise.all(findings.map((finding) => this.problemWith(finding)));
    const complaints = problems.filter((_, index) => !this.isAboutOldText(findings[index]));
    const isPartlySound = problems.includes(undefined) && !this.input.focus?.toCheck;
    return this.corrections > 0 && isPartlySound ? undefined : complaints.filter(Boolean).join("\n") || undefined;
  }

  /** The sound findings of the last result, and those of earlier ones that the model forgot to repeat. */
  async soundFindings(last: readonly Finding[]): Promise<Finding[]> {
    const sound = await this.onlySound(last);
    for (const earlier of this.corrections > 0 ? await this.onlySound(this.submitted) : []) {
      if (!sound.some((finding) => this.isSame(finding, earlier))) sound.push(earlier);
    }
    return sound;
  }

  private async onlySound(findings: readonly Finding[]): Promise<Finding[]> {
    const problems = await Promise.all(findings.map((finding) => this.problemWith(finding)));
    return findings.filter((_, index) => problems[index] === undefined);
  }

  private isSame(a: Finding, b: Finding): boolean {
    if (!a.quote || !b.quote) return a.ruleId === b.ruleId && a.quote === b.quote;
    const others = locateQuote(this.text, b.quote);
    const overlaps = ({ start, end }: { start: number; end: number }): boolean =>
      others.some((other) => other.start < end && start < other.end);
    return a.quote === b.quote || locateQuote(this.text, a.quote).some(overlaps);
  }

  /** On a second look the model is shown the old words too, and may report those. They are gone, so that says nothing. */
  private isAboutOldText(finding: Finding | undefined): boolean {
    const old = (this.input.focus?.toCheck ?? []).flatMap(({ quote = "", changes }) => [
      quote,
      ...changes.map(({ before }) => before),
    ]);
    return old.some((text) => findQuote(text, finding?.quote ?? "").length > 0);
  }

  private async problemWith(finding: Finding): Promise<string | undefined> {
    const { unit, repo } = this.input;
    if ("path" in finding && finding.path && finding.path !== (unit.path ?? unit.key)) {
      return `A finding names ${JSON.stringify(finding.path)}, but only ${unit.key} is being judged. Leave it out.`;
    }
    if (!finding.quote || locateQuote(this.text, finding.quote).length > 0) return undefined;
    // A custom payload may show only a part of the file.
    const hasFile = unit.path !== undefined && (await repo.exists(unit.path));
    if (hasFile && locateQuote(await readUnit(repo, unit.path ?? ""), finding.quote).length > 0) return undefined;
    return `The quote ${JSON.stringify(finding.quote)} is not in ${unit.key}. Copy the text exactly, or leave the finding out.`;
  }
}
