export function createQueue() {
  const waiting = [];
  return {
    add: (job) => waiting.push(job),
    next: () => waiting.shift(),
  };
}
