// Branches, targets and repositories get renamed, so a pull request says in its body whose it is.

/** The instance that a pull request is for. No two instances have the same name and root. */
export type Owner = { name: string; root: string };

export function ownerMarker({ name, root }: Owner): string {
  return `<!-- ai-tasks:instance ${encodeURIComponent(name)} /${encodeURIComponent(root)} -->`;
}

/** Undefined for a body that 1.0.0 wrote, and for one that is not ours. */
export function ownerIn(body: string): Owner | undefined {
  const [, name, root] = /<!-- ai-tasks:instance (\S+) \/(\S*) -->/.exec(body) ?? [];
  if (name === undefined || root === undefined) return undefined;
  try {
    return { name: decodeURIComponent(name), root: decodeURIComponent(root) };
  } catch {
    return undefined;
  }
}

/** Whether any version of ours wrote this body. */
export function holdsReport(body: string): boolean {
  return body.includes("<!-- ai-tasks:report ");
}

/** Notes the `generation` of the base's state, which merging the pull request raises. */
export function generationMarker(generation: number): string {
  return `<!-- ai-tasks:onto ${generation} -->`;
}

export function generationIn(body: string): number | undefined {
  const [, generation] = /<!-- ai-tasks:onto (\d+) -->/.exec(body) ?? [];
  return generation === undefined ? undefined : Number(generation);
}
