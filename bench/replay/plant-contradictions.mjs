import { dueUnits } from "./bundle.mjs";
import { matchesIn } from "./drift-judge.mjs";

// Each takes a dry run of its own, so that no page is due thanks to another's contradiction.
const MOST_PLANTED = 20;

/** After the last night, changes lines of code that a page's judge saw, and checks that each makes that page due. */
export class ContradictionCheck {
  checked = 0;
  missed = [];
  /** For each page, the lines seen since it was last judged whole. They are known by their text, since they move. */
  #seen = new Map();

  afterNight({ repo, exchanges }) {
    for (const { prompt, turn, results, reply } of exchanges) {
      if (turn === 0 && prompt.isWholeJudging) this.#seen.set(prompt.unit, []);
      const matched = results.flatMap((result) => matchesIn(result).slice(-1)).map((at) => ({ ...at, by: "grep" }));
      const read = reply.calls
        .filter(([name]) => name === "read")
        .map(([, { path, offset }]) => ({ path, line: offset + 3, by: "read" }));
      const lines = [...matched, ...read].map((at) => ({ ...at, text: linesOf(repo, at.path)[at.line - 1] ?? "" }));
      this.#seen.get(prompt.unit)?.push(...lines.filter((line) => canBePlanted(repo, line)));
    }
  }

  async afterLastNight(bundle, repo) {
    const alreadyDue = await dueUnits(bundle, repo);
    if (alreadyDue.length > 0) throw new Error(`Due with nothing planted: ${alreadyDue.join(", ")}`);
    for (const { page, path, text } of this.#choose(repo)) {
      const changed = linesOf(repo, path).map((line) => (line === text ? line.replace(/\w+/, "$&Renamed") : line));
      repo.commit({ [path]: changed.join("\n") }, "Contradict a page");
      this.checked++;
      if (!(await dueUnits(bundle, repo)).includes(page)) this.missed.push(`${page}, by ${path}: ${text.trim()}`);
      repo.git("reset", "-q", "--hard", "HEAD~");
    }
  }

  /** For pages spread over the whole list, the oldest line that a search matched or, for every other page, was read. */
  #choose(repo) {
    const pages = [...this.#seen.keys()].filter((page) => repo.exists(page)).sort();
    const choices = pages.flatMap((page, index) => {
      const wanted = index % 2 === 0 ? "grep" : "read";
      const standing = this.#seen.get(page).filter((each) => canBePlanted(repo, each));
      const line = standing.find(({ by }) => by === wanted) ?? standing[0];
      return line ? [{ ...line, page }] : [];
    });
    const step = Math.max(1, choices.length / MOST_PLANTED);
    return choices.slice(0, MOST_PLANTED).map((_, index) => choices[Math.floor(index * step)]);
  }
}

function canBePlanted(repo, { path, text }) {
  return /\w/.test(text) && linesOf(repo, path).filter((line) => line === text).length === 1;
}

function linesOf(repo, path) {
  return repo.exists(path) ? repo.read(path).split("\n") : [];
}
