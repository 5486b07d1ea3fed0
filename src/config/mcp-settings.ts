import { z } from "zod";
import { isRecord } from "../core/is-record.js";
import type { McpSetup } from "../instance/agent-setup.js";
import { anyText, either, flag, httpHeaders, list, onDemand, section, text } from "./value-schemas.js";

type WithoutName<Setup> = Setup extends unknown ? Omit<Setup, "name"> : never;

const NOT_VARIABLES = "must be names of variables, as [TOKEN], or map them to values, as { TZ: UTC }.";
const NO_TOOLS = "must list the tools that the model may call, as tools: [search].";

const textOrNumber = z.preprocess((value) => (typeof value === "number" ? String(value) : value), anyText);

/** A name with no value becomes `${NAME}`, which passes on our own variable of that name. */
function variables(): z.ZodType<Record<string, string>> {
  const variable = text.regex(/^[a-z_]\w*$/i, NOT_VARIABLES);

  return either(isRecord, z.record(variable, textOrNumber.nullish(), NOT_VARIABLES), list(variable)).transform(
    (env) => {
      const pairs = Array.isArray(env) ? env.map((name) => [name, undefined] as const) : Object.entries(env);
      return Object.fromEntries(pairs.map(([name, value]) => [name, value ?? `\${${name}}`]));
    },
  );
}

function server(): z.ZodType<WithoutName<McpSetup>> {
  const toolsShape = {
    tools: either(
      (value) => value === undefined || (Array.isArray(value) && value.length === 0),
      z.never(NO_TOOLS),
      list(text),
    ),
    readOnly: either((value) => !Array.isArray(value) && flag.safeParse(value).success, flag, list(text)).optional(),
  };
  const hints = { type: "Remove it: a command means stdio, and a url means HTTP." };

  const overHttp = section(
    {
      url: text.regex(/^(?:https?:\/\/|\$\{)\S+$/i, "must be a URL that starts with https:// or http://."),
      headers: httpHeaders.default({}),
      ...toolsShape,
    },
    { ...hints, command: "A server has a command or a url, not both.", env: "A server at a url takes headers." },
  );
  const overStdio = section(
    { command: text, args: list(textOrNumber).default([]), env: variables().default({}), ...toolsShape },
    { ...hints, headers: "A server with a command takes env." },
  );

  return either((value) => isRecord(value) && "url" in value, overHttp, overStdio).transform((given, context) => {
    const { tools } = given;
    const readOnly = readOnlyTools(tools, given.readOnly);
    const fault = (key: string, message: string): void => context.addIssue({ code: "custom", path: [key], message });
    const unlisted = readOnly?.find((name) => !tools.includes(name));
    if (unlisted) fault("readOnly", `names "${unlisted}", which is not in tools. Add it there.`);
    if ("command" in given && given.args.length === 0 && /^[^\s/\\]+\s/.test(given.command)) {
      fault("command", "must be the program alone. Put the rest in args, as a list.");
    }
    return { ...given, tools: [...new Set(tools)], readOnly };
  });
}

function readOnlyTools(tools: string[], setting: boolean | string[] | undefined): string[] | undefined {
  if (typeof setting !== "boolean") return setting;
  return setting ? [...tools] : [];
}

export const mcpServers: z.ZodType<McpSetup[]> = onDemand(() =>
  z
    .record(
      z.string().regex(/^[a-z][\w-]{0,31}$/i),
      server(),
      "must map each server's name (a letter, then up to 31 letters, digits, - and _) to its settings.",
    )
    .transform((servers) => Object.entries(servers).map(([name, settings]) => ({ name, ...settings }))),
);
