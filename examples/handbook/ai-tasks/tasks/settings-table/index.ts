import { defineTask } from "ai-tasks-action";

// Each unit is one row of a table, so a change to one setting has only that row judged. No model is needed.

const PAGE = "docs/settings.md";
const DEFAULTS = "config/defaults.json";
const ROW = /^\| *`(\w+)` *\| *`([^`]*)`/gm;

export default defineTask({
  id: "settings-table",
  title: "Settings table",
  rules: {
    STALE_DEFAULT: "The table gives a default that the config file does not.",
    GONE: "The setting no longer exists.",
  },
  writes: [PAGE],

  async scope({ repo }) {
    const rows = [...(await repo.read(PAGE)).matchAll(ROW)];
    return rows.map(([, name = ""]) => ({ key: `${PAGE}#${name}`, path: PAGE, name }));
  },

  // This reads the page again, so that it sees a fix. A row's hash comes from what it returns.
  async payload({ repo, unit }) {
    const [quote = "", , written] =
      [...(await repo.read(PAGE)).matchAll(ROW)].find(([, name]) => name === unit.name) ?? [];
    const actual: unknown = JSON.parse(await repo.read(DEFAULTS))[unit.name];
    return { quote, written, actual: actual === undefined ? undefined : String(actual) };
  },

  judge({ unit, payload: { quote, written, actual } }) {
    if (written === actual) return [];
    const [ruleId, truth] =
      actual === undefined ? ["GONE", "has no such setting"] : ["STALE_DEFAULT", `says \`${actual}\``];
    const detail = `The table gives \`${unit.name}\` the default \`${written}\`, but \`${DEFAULTS}\` ${truth}.`;
    return [{ ruleId, detail, quote, discriminator: unit.name, actual, fixable: actual !== undefined }];
  },

  async fix({ repo, findings }) {
    let text = await repo.read(PAGE);
    for (const { quote, actual } of findings) {
      const row = quote.replace(/`[^`]*`$/, () => `\`${actual}\``);
      text = text.replace(quote, () => row);
    }
    await repo.write(PAGE, text);
  },
});
