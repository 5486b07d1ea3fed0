import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf } from "../core/errors.js";
import type { RunReport } from "../core/run-result.js";
import type { Invocation } from "./session.js";

/** Writes the file of `--sarif`, if one was asked for. Failing to is a problem of the run, which keeps its result. */
export async function withSarif({ options, cwd }: Invocation, report: RunReport): Promise<RunReport> {
  if (options.sarif === undefined || options.dryRun) return report;
  const path = resolve(cwd, options.sarif);
  try {
    const { renderSarif } = await import("../report/sarif.js");
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, renderSarif(report.tasks));
    return report;
  } catch (error) {
    const problems = [...report.result.problems, `${options.sarif} could not be written: ${messageOf(error)}`];
    return { ...report, result: { ...report.result, ok: false, problems } };
  }
}
