import type { Instance } from "../instance/instance.js";

type Task = Pick<Instance, "concurrency" | "traits" | "ownHooksAskModel">;

/** How many attempts these tasks may make at once, between them. One that asks no model adds no requests at once. */
export function sharedSlotCount(tasks: readonly Task[]): number {
  const withModel = tasks.filter(mayAskModel);
  return Math.max(1, ...(withModel.length > 0 ? withModel : tasks).map(({ concurrency }) => concurrency));
}

/** Such a task is held to its own `concurrency` alone. */
export function needsOwnSlots(task: Task, sharedCount: number): boolean {
  return task.concurrency > sharedCount && !mayAskModel(task);
}

function mayAskModel({ traits, ownHooksAskModel: guess }: Task): boolean {
  return traits.judgeTakesFocus || !guess || guess.judge || guess.fix || guess.isInDoubt;
}
