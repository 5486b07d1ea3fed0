import { type BodyContent, marker } from "../../report/pull-request-body.js";
import { renderAnnouncement } from "../../report/pull-request-comments.js";
import type { State } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import type { Comments } from "./comments.js";
import { splitBody } from "./shared-body.js";

// The ledger is pushed before a comment can be posted, so it cannot say whether that comment arrived. It knows only what
// the first body listed. For the rest, the pull request itself is the record.

const ID = /\b[0-9a-f]{12}\b/g;
/** With more, the comment would be too long for GitHub. */
const MOST_HIDDEN_IDS = 4000;

/** Comments on the findings that the pull request has never named, also those of a push whose run then failed. */
export async function announce(
  { context, world, pushed }: { context: ForgeContext; world: State; pushed: boolean },
  comments: Comments,
  content: BodyContent,
): Promise<void> {
  const named = new Set([...(world.memory.announced ?? []), ...idsIn(splitBody(comments.pullRequest.body).ours)]);
  const findNews = async (): Promise<BodyContent["findings"]> => {
    const announced = new Set((await comments.oursStartingWith(marker("new"))).flatMap(idsIn));
    return content.findings.filter(({ id }) => !named.has(id) && !announced.has(id));
  };
  if (!pushed && (await findNews()).length > 0) await comments.waitForOtherJobs();
  const news = await findNews();
  if (news.length === 0) return;
  // A long list is cut short, and the findings that it leaves out count as announced too.
  const ids = news.slice(0, MOST_HIDDEN_IDS).map(({ id }) => id);
  const text = `${renderAnnouncement(news, content, context.buildUrl)}\n${marker(`about ${ids.join(" ")}`)}\n`;
  await context.forge.comment(comments.pullRequest.number, context.redact(text));
}

function idsIn(text: string): string[] {
  return text.match(ID) ?? [];
}
