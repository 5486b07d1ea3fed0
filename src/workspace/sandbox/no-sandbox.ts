import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { Store } from "../../git/private-store.js";
import type { CommandResult } from "../../instance/conversation.js";
import { pathWithin } from "../disk-paths.js";
import { runCommand, type ShellCommand } from "./run-command.js";

// An editable install may lie in an environment outside the checkout, which is not ours to change. Python runs this
// module once it has read those installs.
const SITE_CUSTOMIZE = `import os, sys

def moved(path, checkout=os.environ.get("AI_TASKS_CHECKOUT", ""), bench=os.environ.get("AI_TASKS_WORKBENCH", "")):
    real = os.path.realpath(path)
    return bench + real[len(checkout):] if path and checkout and (real + os.sep).startswith(checkout + os.sep) else path

sys.path[:] = [moved(path) for path in sys.path if path != os.path.dirname(__file__)]
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__") and hasattr(module, "MAPPING"):
        module.MAPPING.update({key: moved(path) for key, path in module.MAPPING.items()})
        for paths in getattr(module, "NAMESPACES", {}).values():
            paths[:] = map(moved, paths)

# The module of this name that would have run otherwise.
own = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = own
`;

/**
 * Runs commands with no sandbox. The workbench cannot then be mounted over the checkout, which holds no fix, so each
 * path into the checkout is redirected to the workbench.
 */
export class NoSandbox {
  private pythonFolder?: string;

  constructor(private readonly store: Store) {}

  run(command: ShellCommand, { workbench, root }: { workbench: string; root: string }): Promise<CommandResult> {
    const { top } = this.store.checkout;
    const redirect = (path: string): string => {
      const within = isAbsolute(path) ? pathWithin(top, path) : undefined;
      return within === undefined ? path : join(workbench, within);
    };
    const variables: Record<string, string> = {};
    for (const [name, value] of Object.entries(command.env ?? {})) {
      variables[name] = value.split(delimiter).map(redirect).join(delimiter);
    }
    const env = {
      ...variables,
      PYTHONPATH: [this.siteCustomizeFolder(), variables.PYTHONPATH].filter(Boolean).join(delimiter),
      AI_TASKS_CHECKOUT: top,
      AI_TASKS_WORKBENCH: workbench,
      // The workbench lies in our store, which git would find and take for its repository.
      GIT_CEILING_DIRECTORIES: dirname(workbench),
    };
    const program = redirect(command.program);
    const args = command.args.map(redirect);
    return runCommand({ ...command, program, args, env }, join(workbench, root));
  }

  private siteCustomizeFolder(): string {
    if (!this.pythonFolder) {
      this.pythonFolder = this.store.scratch("python");
      mkdirSync(this.pythonFolder);
      writeFileSync(join(this.pythonFolder, "sitecustomize.py"), SITE_CUSTOMIZE);
    }
    return this.pythonFolder;
  }
}
