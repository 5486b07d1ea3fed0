import { posix } from "node:path";
import type { Files } from "../../../index.js";
import { cached, lazy } from "../cached.js";
import { groupBy } from "../group-by.js";
import { textIfAny } from "../page/pages.js";
import { isInside, join } from "../paths.js";

const TEMPLATE = /\.(?:html|vue|astro|svelte|[jt]sx|liquid|njk|js)$/;
const NOT_A_TEMPLATE = /(?:^|\/)(?:node_modules|static|public|dist|_site)\//;

/** What themes call the components that only wrap or decorate text. */
const PLAIN_NAME = new RegExp(
  `^(?:${[
    "tabs?|tab(?:item|pane|panel)|codetabs|codegroup|code|codeblock|highlight|details|admonition|aside|steps|filetree",
    "note|alert|warning|caution|tip|info|hint|callout|notice|pageinfo|expand|badge|icon|button|figure|img|image|picture",
    "(?:link)?cards?|cardgrid|cardpane|link|linkbutton|doccardlist|themedimage|head|redirect|tocinline|youtube|vimeo",
    "ref|relref|param|gist|mermaid|browseronly|clientonly|fragment|translate|columns|toc|center",
  ].join("|")})$`,
);
/** An `id` whose value a template fills in. The first group is the text with which it starts. */
const COMPUTED_ID =
  /(?<![\w:-])id\s*=\s*(?:\{?["'`]([^"'`{$]*)[{$]|\{)|:id\s*=|[{,]\s*id\s*[,}]|setAttribute\(\W*id\b/g;
const BRINGS_TEXT =
  /[rR]eadFile|GetPage|\.Content\b|RenderShortcodes|<Content\b|<Heading\b|<\w*Markdown\b|[rR]emote|location\.hash|hashchange/;
const SHOWS_CODE = /\bhighlight\b|<pre\b/i;
const RENDERS = /markdownify|RenderString|v-html|set:html|dangerouslySetInnerHTML|^#{1,6} /m;
const RENDERS_ITS_CONTENT = /\.Inner|include\.content/;
const USES = /<([A-Z]\w+)[\s/>]|\bpartial(?:Cached)?\s+"([^"]+)"|\{%-?\s*include\s+([^\s%]+)/g;
const READ_PAGE = /[rR]eadFile\s+"([^"]+\.md)"/g;
const WRITTEN_ID = /\s(?:id|name)\s*=\s*["']([^"'{}$]+)["']/g;

/** `Foo.vue`, `<foo />`, `foo/index.js` and `{{< foo >}}` are all "foo". */
function keyOf(name: string): string {
  const stem = name.replace(/\.[\w.]+$/, "").replace(/\/index$/, "");
  return posix.basename(stem).replace(/[-_]/g, "").toLowerCase();
}

/** A site's layouts, shortcodes and components, found by name. They are searched as text, and never run. */
export class Templates {
  private readonly byName: Map<string, string[]>;
  private readonly text = cached(async (path: string) => (await textIfAny(this.files, path)) ?? "");

  constructor(
    private readonly files: Files,
    paths: readonly string[],
    private readonly folder: string,
  ) {
    const isTemplate = (path: string): boolean =>
      TEMPLATE.test(path) && isInside(folder, path) && !NOT_A_TEMPLATE.test(path.slice(folder.length));
    this.byName = groupBy(paths.filter(isTemplate), keyOf);
  }

  /** The ids that stand written out in the site's layouts, and so may be on any page. */
  readonly writtenIds: () => Promise<Set<string>> = lazy(async () => new Set(await this.inLayouts(WRITTEN_ID)));

  /** The Markdown files that a layout shows, so that their headings may be on any page. */
  readonly shownPages: () => Promise<string[]> = lazy(async () =>
    (await this.inLayouts(READ_PAGE)).map((name) => join(this.folder, name)),
  );

  /** Whether a template may give a page this anchor. One that cannot be found may, if the page itself uses it. */
  async mayMake(anchor: string, name: string, seen = new Set<string>()): Promise<boolean> {
    const key = keyOf(name);
    if (PLAIN_NAME.test(key) || seen.has(key)) return false;
    const paths = this.byName.get(key);
    if (!paths) return seen.size === 0;
    seen.add(key);
    for (const { starts, uses } of await Promise.all(paths.map(this.traitsOf))) {
      if (starts.some((start) => anchor.startsWith(start))) return true;
      for (const other of uses) {
        if (await this.mayMake(anchor, other, seen)) return true;
      }
    }
    return false;
  }

  private async inLayouts(pattern: RegExp): Promise<string[]> {
    const layouts = [...this.byName.values()]
      .flat()
      .filter((path) => /layouts?\/|_includes\/|overrides\/|theme\/|components\//.test(path));
    const texts = await Promise.all(layouts.map(this.text));
    return texts.flatMap((text) => Array.from(text.matchAll(pattern), ([, found = ""]) => found));
  }

  /** `starts` are how the anchors that it makes begin: "" if they may be anything. */
  private readonly traitsOf = cached(async (path: string) => {
    const text = await this.text(path);
    const bringsText =
      (BRINGS_TEXT.test(text) && !SHOWS_CODE.test(text)) || (RENDERS.test(text) && !RENDERS_ITS_CONTENT.test(text));
    return {
      starts: bringsText ? [""] : Array.from(text.matchAll(COMPUTED_ID), ([, start = ""]) => start),
      uses: Array.from(text.matchAll(USES), ([, ...names]) => names.find(Boolean) ?? ""),
    };
  });
}
