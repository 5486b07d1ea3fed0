import type { FakeRepository } from "../fake-github.js";
import type { useForge } from "../scene.js";
import type { Coverage } from "./coverage.js";
import { Life } from "./life.js";
import { FIRST_PAGES } from "./pages.js";
import { rewordingJudge } from "./rewording-judge.js";

/** A first night, then `play`, then a last night. A failure tells the whole story. */
export async function live(
  stage: ReturnType<typeof useForge<FakeRepository>>,
  coverage: Coverage,
  play: (life: Life) => Promise<void>,
) {
  const life = new Life(await stage(FIRST_PAGES, {}, rewordingJudge()), coverage);
  try {
    await life.play({ kind: "night" });
    await play(life);
    await life.play({ kind: "night" });
  } catch (error) {
    throw new Error(`${error}\n${life.story.join("\n")}`, { cause: error });
  }
}
