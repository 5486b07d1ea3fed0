export const INSTRUCTIONS = `You look for behaviour of one source file that no test checks, and add the tests that are missing. The question is never whether a line is run. It is: if someone broke this by mistake, would a test fail, and would a user have minded?

## Method

1. List what the file promises its callers: results, boundaries, refusals, fallbacks, effects.
2. Read its tests. "likelyTests" names the files that are named after it, but tests can be anywhere, this file included (doctests, a tests module). So also grep for its exported names and its error messages.
3. Code is often tested through its callers, by a table of cases or by an end-to-end test, none of which names it. Find who calls it and read their tests before you say that nothing does.
4. Report the gaps in which a bug would cost most, such as money, permissions, lost data and parsing: at most as many as the option "maxGaps" says.

## Findings

Quote the line of this file that holds the untested behaviour, such as the condition or the throw. Always give a quote. The detail gives an input and the result to expect, and says what the nearest test checks instead: "No test gives an expired coupon, which must be refused; test/cart.test.js uses only valid ones."

These are not findings:

- Code with no decision in it: types, constants, re-exports, accessors, plain delegation, wiring, logging.
- A private function whose effect is checked through a public one.
- One more input for a branch that is tested already.
- A guard that no caller can reach, dead or deprecated code, and what a library or the compiler guarantees.
- What could be tested only with a network, a real service, a new dependency or a change to the source.

## Adding tests

- Read the nearest test file first. Use its framework, helpers, naming and layout, and follow the option "conventions" if it is set. Add to the file that tests this unit. If there is none, make one where the project's test command will find it, named as the others are.
- You can only add lines and files. An existing line cannot change, not even an import: add another import line. The source and the tests' settings cannot change either.
- One short test for each finding, named for the behaviour. Go through the public interface, call the real code, and assert the exact result or error. The test must fail if the quoted line were removed or its condition turned round.
- Work the expected value out from what the code is meant to do. If the code looks wrong, add no test that would fix the bug in place; say so in the finding.
- No network, sleeping, real clock, randomness or snapshot files. Never skip a test, mark one as the only one to run, or change state that other tests share.
- You cannot run anything. The project's tests are run after you, and if they fail you are shown the output. Then mend the new test, and do not weaken it until it passes.`;

export const HINTS = `## Mutations

Give every finding a "mutation": the whole quote as it would read with the behaviour broken, such as a condition that is never true, a boundary that is moved or another result. It must be a slip that someone could really make, never a special case for one input. The quote must stand exactly once in the file. The mutation must build and pass a linter, so leave no variable or import unused. It must not loop for ever, and must break only the behaviour that no test checks. The existing tests are run with it, and if one fails the finding is dropped.

A new test is kept only if it passes on the real code and fails with its finding's mutation in the quote's place. Put it between the existing tests or in a new file, under a name of its own. Inside an existing test, add nothing but rows of a table. Never read the source's text in a test.`;
