import { Stopped } from "../../core/errors.js";
import type { McpSetup } from "../../instance/agent-setup.js";

const VARIABLE = /\$\{([a-z_]\w*)\}/gi;

/**
 * A server's settings with each `${NAME}` filled in. An unset secret reaches a workflow as "", so that is unset too.
 */
export function withVariables(server: McpSetup, env: NodeJS.ProcessEnv): McpSetup {
  return fillVariables(server, (name) => {
    const value = env[name]?.trim();
    if (value) return value;
    throw new Stopped(`The MCP server ${server.name} needs the variable ${name}, which is not set.`, true);
  });
}

/**
 * Every value that a server is given, as a name and a value, because the name tells whether it is a secret. A value
 * from a variable is listed under the variable's name too. A URL or an argument has the name "".
 */
export function namedValuesOf(server: McpSetup, env: NodeJS.ProcessEnv): [string, string][] {
  const used: [string, string][] = [];
  const given = fillVariables(server, (name) => {
    used.push([name, env[name] ?? ""]);
    return env[name]?.trim() ?? "";
  });
  const named = [...used, ...Object.entries("url" in given ? given.headers : given.env)];
  const unnamed = "url" in given ? [given.url] : given.args;
  return [...named, ...unnamed.map((text): [string, string] => ["", text])];
}

function fillVariables(server: McpSetup, valueFor: (name: string) => string): McpSetup {
  const fill = (text: string): string => text.replace(VARIABLE, (_, name: string) => valueFor(name));
  const fillAll = (values: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, fill(value)]));
  return "url" in server
    ? { ...server, url: fill(server.url), headers: fillAll(server.headers) }
    : { ...server, args: server.args.map(fill), env: fillAll(server.env) };
}
