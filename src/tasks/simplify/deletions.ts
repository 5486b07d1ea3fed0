import { ancestors, isFunction, type Node, type Source, show } from "../syntax.js";
import type { Hunk } from "./changed-statements.js";
import { declaredNames, isPublic, mayHaveEffect } from "./declarations.js";
import { importsOf, isImport, mayBeNeeded } from "./imports.js";
import { whyUnreachable } from "./unreachable.js";

/** A name that a fix takes away. Only its own file can use a local one, or, outside Python, an imported one. */
export type GoneName = { name: string; scope: "local" | "import" | "private" | "public" };

/** A statement that may go, provided that nothing uses its names. */
export type Deletion = { statement: Node; names: GoneName[]; unreachable?: string };

export type Doubt = { doubt: string };

const CALLED_BY_CONVENTION = /^(?:init|main|_|__\w+__)$/;

export function readDeletion(before: Source, after: Source, statement: Node): Deletion | Doubt {
  if (isImport(statement)) return readImports(after, { removed: [statement], added: [] }, statement);
  const names = declaredNames(statement);
  const enclosing = ancestors(statement).find((node) => isFunction(node) || /^Class/.test(node.kind));
  const isLocal = enclosing !== undefined && isFunction(enclosing);
  const unreachable = isLocal ? whyUnreachable(before, statement) : undefined;
  // In JavaScript, a declaration that never runs still hides an outer name.
  const hidden = before.language === "javascript" ? names : [];
  if (unreachable) return { statement, names: hidden.map((name) => ({ name, scope: "local" })), unreachable };

  const doubt = (why: string): Doubt => ({ doubt: `${show(statement)} ${why}` });
  if (statement.kind === "DecoratedStatement") return doubt("is a decorator, which may register what it decorates.");
  if (statement.kind === "MethodDecl" || (enclosing && !isLocal)) {
    return doubt("is a member of a type, and may satisfy an interface or be called by a framework.");
  }
  if (names.length === 0) return doubt("can run, and passing tests do not show that it is not needed.");
  if (mayHaveEffect(statement)) return doubt("may have an effect when it runs.");
  if (statement.kind === "ConstSpec" && countsOnPosition(statement)) {
    return doubt("stands in a group of constants whose values depend on their order.");
  }
  if (names.some((name) => CALLED_BY_CONVENTION.test(name))) return doubt("is used without being named.");
  const scopeOf = (name: string): GoneName["scope"] => (isPublic(before, statement, name) ? "public" : "private");
  return { statement, names: names.map((name) => ({ name, scope: isLocal ? "local" : scopeOf(name) })) };
}

function countsOnPosition({ parent }: Node): boolean {
  const specs = parent?.children.filter(({ kind }) => kind === "ConstSpec") ?? [];
  return specs.some(({ text }) => /\biota\b/.test(text) || !text.includes("="));
}

/** Imports that go, or that are written again with fewer names. `statement` is the first of them. */
export function readImports(after: Source, { removed, added }: Hunk, statement: Node): Deletion | Doubt {
  const [old, kept] = [removed.flatMap(importsOf), added.flatMap(importsOf)];
  const keptKeys = kept.map((each) => JSON.stringify(each));
  const gone = old.filter((each) => !keptKeys.includes(JSON.stringify(each)));
  const rest = old.filter((each) => !gone.includes(each));
  if (gone.length === 0 || JSON.stringify(rest) !== JSON.stringify(kept)) {
    return { doubt: `It changes ${show(statement)} by more than taking names out.` };
  }
  if (after.path.endsWith("__init__.py")) return { doubt: "What a package's __init__.py imports is its public API." };
  // Inside a try, an import asks whether the module is there.
  const isTried = ancestors(statement).some(({ kind }) => kind === "TryStatement");
  const needed = gone.find((each) => isTried || mayBeNeeded(each, after));
  if (needed) return { doubt: `The import of ${needed.module} may be there for its effect.` };
  return { statement, names: gone.map(({ name }) => ({ name, scope: "import" })) };
}
