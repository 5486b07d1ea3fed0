export function backoffFor(count, delay) {
  return delay * 2 ** (count - 1);
}

export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
