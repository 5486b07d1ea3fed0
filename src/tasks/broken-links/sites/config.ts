import type { SlugStep } from "../anchors/slug-steps.js";

/** A setting that the site needs is not plain data, or its config cannot be parsed. */
export class UnreadableConfig extends Error {
  /** Where the site's pages are, if that is known to be less than all that lies beside the config. */
  folder?: string;
}

/** An object that has this key has a spread, such as `...other`, that could not be worked out. */
export const SPREAD = "...";

/**
 * A value that only running the config would give. `source` is its code. A call has its `callee` and `args`, and a
 * function that only chains a few methods of a string has them as `steps`.
 */
export class Computed {
  constructor(
    readonly source: string,
    readonly callee = "",
    readonly args: unknown[] = [],
    readonly steps?: SlugStep[],
  ) {}
}

/** A value in a site's config, in whichever language that is written. */
export class Config {
  /** `isUnsure` is set for a missing value that something which we could not work out may give. */
  constructor(
    readonly value: unknown,
    readonly isUnsure = false,
  ) {}

  get given(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get computed(): Computed | undefined {
    return this.value instanceof Computed ? this.value : undefined;
  }

  /** Keys match in any letter case, as Hugo's do. All that lies inside a computed value is computed. */
  at(...keys: (string | number)[]): Config {
    return keys.reduce<Config>((config, key) => config.child(String(key).toLowerCase()), this);
  }

  private child(key: string): Config {
    if (this.computed) return this;
    const [, found] = this.entries().findLast(([name]) => name.toLowerCase() === key) ?? [];
    return found ?? new Config(undefined, this.isUnsure || Object.hasOwn(Object(this.value), SPREAD));
  }

  /** A call's first argument. */
  argument(): Config {
    return new Config(this.computed?.args[0]);
  }

  /** The first of these keys that is given. */
  either(...keys: string[]): Config {
    return keys.map((key) => this.at(key)).find(({ given }) => given) ?? new Config(undefined);
  }

  entries(): [string, Config][] {
    if (typeof this.value !== "object" || this.value === null || this.computed) return [];
    return Object.entries(this.value).map(([key, value]) => [key, new Config(value)]);
  }

  /** A single value is a list of one. */
  items(): Config[] {
    return this.given ? [this.value].flat().map((value) => new Config(value)) : [];
  }

  /** For a setting without which the site's pages cannot be given their addresses. */
  text(): string | undefined {
    if (this.computed || this.isUnsure) throw new UnreadableConfig(this.computed?.source);
    return this.textIfPlain();
  }

  /** The same for a switch. Python's and Ruby's YAML also take `yes` and `no`. */
  flag(): boolean | undefined {
    if (this.computed) throw new UnreadableConfig(this.computed.source);
    if (typeof this.value === "boolean") return this.value;
    const word = this.textIfPlain() ?? "";
    if (/^(?:yes|on|true)$/i.test(word)) return true;
    return /^(?:no|off|false)$/i.test(word) ? false : undefined;
  }

  textIfPlain(): string | undefined {
    return typeof this.value === "string" || typeof this.value === "number" ? String(this.value) : undefined;
  }

  texts(): string[] {
    return this.items()
      .map((item) => item.textIfPlain())
      .filter((text) => text !== undefined);
  }

  /** Every text at any depth. */
  allTexts(): string[] {
    const text = this.textIfPlain();
    return text === undefined ? this.entries().flatMap(([, inner]) => inner.allTexts()) : [text];
  }

  /** This config over another, key by key at every depth. */
  over(base: Config): Config {
    const isTable = ({ value, computed }: Config): boolean =>
      typeof value === "object" && value !== null && !Array.isArray(value) && !computed;
    if (!isTable(this) || !isTable(base)) return !this.given && base.given ? base : this;
    const keys = [...base.entries(), ...this.entries()].map(([key]) => key);
    return new Config(Object.fromEntries(keys.map((key) => [key, this.at(key).over(base.at(key)).value])));
  }
}
