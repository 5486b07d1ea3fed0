import { matcher } from "../core/globs.js";
import { fromRoot } from "../core/paths.js";
import type { Snapshot } from "../core/snapshot.js";
import type { Instance } from "../instance/instance.js";

/**
 * Groups the tasks of a local run into chains that can run side by side. They share one working tree, so where one may
 * change a file that another judges or fixes, the later has to start from the earlier's result.
 */
export function chainsOf(instances: readonly Instance[], files: Snapshot): Instance[][] {
  const changeable = new Map<Instance, readonly string[]>();
  const affects = (writer: Instance, other: Instance): boolean => {
    if (writer.writes.length === 0) return false;
    const paths =
      changeable.get(writer) ?? files.below(writer.root).filter(matcherFromTop(writer, writableGlobs(writer)));
    changeable.set(writer, paths);
    // Each list is matched by itself, since a glob that starts with "!" excludes only from its own list.
    return [judgedGlobs(other), writableGlobs(other), other.context].some((globs) =>
      paths.some(matcherFromTop(other, globs)),
    );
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

function matcherFromTop({ root }: Instance, globs: string[]): (path: string) => boolean {
  const matches = matcher(globs);
  return (path) => {
    const below = fromRoot(root, path);
    return below !== undefined && matches(below);
  };
}

function judgedGlobs(instance: Instance): string[] {
  return instance.traits.unitsAreFiles ? instance.include : ["**"];
}

function writableGlobs(instance: Instance): string[] {
  return instance.writes.flatMap((glob) => (glob === "$UNIT" ? judgedGlobs(instance) : glob.replaceAll("$UNIT", "**")));
}
