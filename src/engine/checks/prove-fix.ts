import type { Proof } from "../../api/proof.js";
import { UserError } from "../../core/errors.js";
import { allFromRoot } from "../../core/paths.js";
import type { Redact } from "../../core/redact.js";
import type { StoredProof } from "../../core/stored-finding.js";
import { collapse, shorten } from "../../core/text.js";
import { pathsOf } from "../../diff/patch.js";
import type { Instance } from "../../instance/instance.js";
import { describeValue, valueOfCall } from "../hooks/hook-call.js";
import type { Attempt } from "../unit/attempt-context.js";
import { isExactJudging } from "../unit/judging.js";
import type { Proposal, Refusal } from "../unit/proposal.js";
import type { Judged } from "../unit/reach-verdict.js";
import { originalsOf } from "../unit/reach-verdict.js";
import { nameCommand } from "./name-command.js";
import type { Verified } from "./verify.js";

const LONGEST_SENTENCE = 400;
const LONGEST_LINE = 160;
const SUMMARY_LINES = 8;

/** Adds to a verified fix what has been shown of it: by the task's `proveFix`, or else by its `verify` or its judge. */
export async function proveFix(
  { run, unit }: Attempt,
  verdict: Judged,
  proposal: Proposal,
  { lastCommand }: Verified,
): Promise<Proposal | Refusal> {
  const { instance, redact } = run.services;
  if (!instance.traits.provesFixes) {
    const says = whatWasShown(instance, verdict, lastCommand !== undefined);
    const proof = toStored({ says, command: lastCommand?.command, output: lastCommand?.output }, redact);
    return { ...proposal, proofs: new Map(verdict.findings.map(({ id }) => [id, proof])) };
  }

  // One change may end several findings, which only a judge that is code can tell.
  const isExact = isExactJudging(instance, verdict.judging);
  const findings = verdict.toFix.filter(
    (finding) => isExact || proposal.parts.some((part) => part.findings.includes(finding)),
  );
  const files = allFromRoot(instance.root, pathsOf(proposal));
  const input = { unit, findings: originalsOf(verdict, findings), files, filesBefore: proposal.before };
  const answer = valueOfCall(await run.hooks.call("proveFix", proposal.after, input));
  const { refused, declined, proofs: given } = Object(answer);
  if (typeof refused === "string") return { reason: refused };
  if (typeof declined === "string") return { reason: declined, isFinal: true };
  if (!Array.isArray(given) || !given.every((proof) => proof === undefined || typeof proof?.says === "string")) {
    throw new UserError(`proveFix must return refused, declined or proofs, but returned ${describeValue(answer)}.`);
  }
  const proofs = new Map<string, StoredProof>();
  for (const [index, { id }] of findings.entries()) {
    if (given[index]) proofs.set(id, toStored(withOutput(given[index], lastCommand), redact));
  }
  return proofs.size > 0 ? { ...proposal, proofs } : { reason: "Nothing proves that it settles a finding." };
}

/** A proof may name `verify` without having run it, since the fix has passed that already. */
function withOutput(proof: Proof, lastCommand: Verified["lastCommand"]): Proof {
  const namesVerify = lastCommand && String(proof.command).endsWith(lastCommand.command);
  return namesVerify ? { ...proof, output: proof.output ?? lastCommand.output } : proof;
}

function whatWasShown({ traits }: Instance, { judging }: Judged, ranCommand: boolean): string {
  if (ranCommand) return "The command passes with this fix.";
  if (traits.verifiesWith === "hook") return "The task's own verify passes with this fix.";
  return judging.paid ? "None. Only a model has looked at this fix." : "The check that found this no longer does.";
}

function toStored({ says, command, output }: Proof, redact: Redact): StoredProof {
  const clean = (text: string, length: number): string => shorten(collapse(redact(text)), length).toWellFormed();
  const lastLine = lastLineOf(String(output ?? ""));
  return {
    says: clean(says, LONGEST_SENTENCE),
    command: command ? clean(nameCommand(String(command)), LONGEST_LINE) : undefined,
    result: lastLine ? clean(lastLine, LONGEST_LINE) : undefined,
  };
}

/** Some test runners end with how long they took, and give their count a few lines above. */
function lastLineOf(output: string): string | undefined {
  const lines = output.trim().split("\n").slice(-SUMMARY_LINES);
  const endsWithTime = /^\W*(?:duration|ran all test suites)/i.test(lines.at(-1) ?? "");
  const count = endsWithTime ? lines.findLast((line) => /\d passed\b|\bpass \d/.test(line)) : undefined;
  return count ?? lines.at(-1);
}
