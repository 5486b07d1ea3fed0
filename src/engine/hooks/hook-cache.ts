import { isDeepStrictEqual } from "node:util";
import type { Snapshot } from "../../core/snapshot.js";
import type { HookCall, HookInput, HookName } from "./hook-call.js";
import type { HookRunner } from "./hook-runner.js";

export type CachedCall = {
  name: HookName;
  files: Snapshot;
  input: HookInput;
  /** Tells this call from the attempt's other calls of the same hook. */
  label: string;
  /** What the result depends on, apart from the files. */
  dependsOn?: unknown;
  /** The result is reused whatever has become of the files. */
  outlivesOtherFixes?: boolean;
  /** Called if the hook really runs. */
  onStart?(): void;
};

/** The hook calls of one attempt. A hook's result is reused if the files that it read have not changed. */
export class HookCache {
  private readonly calls = new Map<string, { call: HookCall; dependsOn: unknown }>();
  private anyPaid = false;

  constructor(private readonly hooks: HookRunner) {}

  /** Whether any call so far has sent a request to the model. */
  get paid(): boolean {
    return this.anyPaid;
  }

  async call({ name, files, input, label, dependsOn, outlivesOtherFixes, onStart }: CachedCall): Promise<HookCall> {
    const key = `${name} ${label}`;
    const earlier = this.calls.get(key);
    if (earlier && isDeepStrictEqual(earlier.dependsOn, dependsOn)) {
      if (outlivesOtherFixes || this.hooks.evidence.wouldReadTheSame(earlier.call.view, files)) return earlier.call;
    }
    onStart?.();
    const call = await this.hooks.call(name, files, input);
    this.calls.set(key, { call, dependsOn });
    this.anyPaid ||= call.paid;
    return call;
  }
}
