import type { Awaitable } from "../../api/basic-types.js";
import { describeProblems, UserError } from "../../core/errors.js";
import { compare, hashData } from "../../core/hash.js";
import { redactData } from "../../core/redact.js";
import type { Snapshot } from "../../core/snapshot.js";
import { rememberedTextsSchema } from "../../state/format/schemas.js";
import type { Memory, RememberedTexts } from "../../state/world.js";
import { type EvidenceReader, watchKey } from "../../workspace/evidence.js";
import type { Services } from "../services.js";

const DAY = 86_400_000;

type Texts = RememberedTexts["texts"];

/** The hooks' `remember`, for one run of a task. */
export class Remembered {
  /** By name, and then by what they were worked out of. */
  private readonly results = new Map<string, Map<string, Promise<RememberedTexts>>>();

  constructor(
    private readonly services: Services,
    private readonly evidence: EvidenceReader,
    private readonly stored: Record<string, RememberedTexts> = {},
  ) {}

  async recall(files: Snapshot, name: string, work: () => Awaitable<Texts>): Promise<Texts> {
    const of = await this.hashOf(files);
    const results = this.results.get(name) ?? new Map<string, Promise<RememberedTexts>>();
    this.results.set(name, results);
    const result = results.get(of) ?? this.storedOrNew(name, of, work);
    results.set(of, result);
    return (await result).texts;
  }

  /** What holds for the files with which the run ends. Undefined if the state has that already. */
  async toStore(files: Snapshot): Promise<Memory["remembered"]> {
    if (this.results.size === 0) return undefined;
    const of = await this.hashOf(files);
    const remembered: Record<string, RememberedTexts> = {};
    for (const [name, results] of [...this.results].sort(([a], [b]) => compare(a, b))) {
      const result = await results.get(of)?.catch(() => undefined);
      if (result) remembered[name] = result;
    }
    return hashData(remembered) === hashData(this.stored) ? undefined : remembered;
  }

  private async storedOrNew(name: string, of: string, work: () => Awaitable<Texts>): Promise<RememberedTexts> {
    const { instance, now, secrets } = this.services;
    const stored = Object.hasOwn(this.stored, name) ? this.stored[name] : undefined;
    if (stored?.of === of && now.getTime() - Date.parse(stored.at) < instance.maxAge * DAY) return stored;
    await secrets.loadRules();
    const parsed = rememberedTextsSchema.shape.texts.safeParse(await work());
    if (!parsed.success) throw new UserError(`remember takes an object of strings: ${describeProblems(parsed.error)}.`);
    const sorted = Object.fromEntries(Object.entries(parsed.data).sort(([a], [b]) => compare(a, b)));
    return { of, at: now.toISOString(), texts: redactData(sorted, secrets.mask) };
  }

  private async hashOf(files: Snapshot): Promise<string> {
    return hashData([this.services.instance.version, await this.evidence.collect(files, [watchKey("", ["**"])])]);
  }
}
