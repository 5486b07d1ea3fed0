import type { Notes } from "../../api/task.js";
import { compare } from "../../core/hash.js";
import type { Redact } from "../../core/redact.js";

/** The `notes` of one call of `judge`. */
export class UnitNotes implements Notes {
  private readonly added = new Map<string, string>();

  constructor(
    private readonly earlier: Readonly<Record<string, string>>,
    private readonly redact: Redact,
  ) {}

  get(name: string): string | undefined {
    return Object.hasOwn(this.earlier, name) ? this.earlier[name] : undefined;
  }

  set(name: string, text: string): void {
    this.added.set(this.redact(String(name)).toWellFormed(), this.redact(String(text)).toWellFormed());
  }

  toStore(): Record<string, string> | undefined {
    return this.added.size > 0 ? Object.fromEntries([...this.added].sort(([a], [b]) => compare(a, b))) : undefined;
  }
}
