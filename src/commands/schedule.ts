import type { Instance } from "../core/instance.js";
import { fromRoot, matcher } from "../core/paths.js";
import type { Snapshot } from "../core/snapshot.js";

/**
 * Groups the tasks of a local run into chains that can run side by side. They share one working tree, so where one may
 * change a file that another judges or fixes, the later has to start from the earlier's result.
 */
export function chainsOf(instances: readonly Instance[], files: Snapshot): Instance[][] {
  const reaches = (instance: Instance, globs: string[]): ((path: string) => boolean) => {
    const matches = matcher(globs);
    return (path) => matches(fromRoot(instance.root, path) ?? "\0");
  };
  const judged = (instance: Instance): string[] => (instance.hooks.scope ? ["**"] : instance.include);
  const written = (instance: Instance): string[] =>
    instance.writes.flatMap((glob) => (glob === "$UNIT" ? judged(instance) : glob.replaceAll("$UNIT", "**")));
  const affects = (writer: Instance, other: Instance): boolean => {
    if (writer.writes.length === 0) return false;
    const [writes, uses] = [
      reaches(writer, written(writer)),
      reaches(other, [...judged(other), ...written(other), ...other.context]),
    ];
    return files.paths().some((path) => writes(path) && uses(path));
  };
  let chains: Instance[][] = [];
  for (const instance of instances) {
    const linked = chains.filter((chain) =>
      chain.some((other) => affects(instance, other) || affects(other, instance)),
    );
    const joined = [...linked.flat(), instance].sort((a, b) => instances.indexOf(a) - instances.indexOf(b));
    chains = [...chains.filter((chain) => !linked.includes(chain)), joined];
  }
  return chains;
}
