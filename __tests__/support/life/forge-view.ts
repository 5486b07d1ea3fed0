import { BRANCH } from "../hosted.js";
import type { Scene } from "../scene.js";
import { STATE } from "../scene.js";
import { PAGES, typosIn } from "./pages.js";

type Listed = { id: string; typo: string; page: string; fixedAt?: string };
export type Side = { tip: string; pages: Record<string, string>; text: string; findings: Listed[] };

/** The repository as a person can see it. */
export async function look(scene: Scene, known: Map<string, Side>) {
  const rows = scene.git("for-each-ref", "--format=%(refname) %(objectname)").split("\n");
  const tips = new Map(rows.map((row) => row.split(" ") as [string, string]));
  const side = (ref: string) => {
    const tip = tips.get(ref);
    if (tip && !known.has(tip)) known.set(tip, read(scene, tip));
    return known.get(tip ?? "");
  };
  const pullRequests = await scene.hosted.pullRequests();
  const latest = pullRequests.at(-1);
  return {
    base: side("refs/heads/main") as Side,
    branch: side(`refs/heads/${BRANCH}`),
    head: side(`refs/pull/${latest?.number}/head`),
    pullRequests,
    latest,
    open: latest?.state === "open" ? latest : undefined,
  };
}

export type Sight = Awaited<ReturnType<typeof look>>;

function read(scene: Scene, tip: string): Side {
  const rows = scene.git("grep", "-z", "", tip, "--", "docs", `${STATE}/open.json`).split("\n");
  const file = (path: string) =>
    rows.flatMap((row) => (row.startsWith(`${tip}:${path}\0`) ? row.split("\0")[1] : [])).join("\n");
  const pages = Object.fromEntries(PAGES.map((page) => [page, file(page)]));
  const findings = JSON.parse(file(`${STATE}/open.json`) || "[]").map(({ id, quote, unit, fix }) => ({
    id,
    typo: typosIn(quote)[0],
    page: unit,
    fixedAt: fix?.fixedAt,
  }));
  return { tip, pages, text: Object.values(pages).join("\n"), findings };
}
