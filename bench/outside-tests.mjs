// Takes the place of vitest, so that the benchmarks can use the tests' scripted model and forge.
const pending = [];

export const onTestFinished = (undo) => pending.push(undo);
export const inject = () => undefined;

export async function cleanUp() {
  for (const undo of pending.splice(0).reverse()) await undo();
}
