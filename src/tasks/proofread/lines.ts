const LINE = /[^\r\n]*(?:\r\n?|\n|$)/g;

export function withPlainLineEnds(page: string): string {
  return page.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** Replaces lines by their numbers from 0, and keeps every line end and a byte-order mark. */
export function replaceLines(page: string, replacements: ReadonlyMap<number, string>): string {
  let number = 0;
  return page.replace(LINE, (line) => {
    const replacement = replacements.get(number++);
    if (replacement === undefined) return line;
    return line.replace(/^(\uFEFF?)[^\r\n]*/, (_, mark: string) => mark + replacement);
  });
}

/** A text's lines by their numbers from 0. Past the last one, they are empty. */
export class Lines {
  readonly count: number;
  private readonly lines: string[];
  private readonly starts: number[] = [];

  constructor(readonly text: string) {
    this.lines = text.split("\n");
    this.count = this.lines.length;
    let start = 0;
    for (const line of this.lines) {
      this.starts.push(start);
      start += line.length + 1;
    }
  }

  at(number: number): string {
    return this.lines[number] ?? "";
  }

  start(number: number): number {
    return this.starts[number] ?? this.text.length;
  }

  end(number: number): number {
    return this.start(number) + this.at(number).length;
  }

  isBlank(number: number): boolean {
    return this.at(number).trim() === "";
  }

  /** The first line from `first` on that passes the test, or `count`. */
  find(first: number, test: (number: number) => boolean): number {
    let number = first;
    while (number < this.count && !test(number)) number++;
    return number;
  }

  nextBlank(first: number): number {
    return this.find(first, (number) => this.isBlank(number));
  }
}
