export function checkUpload(size, { maxBytes = 10 * 1024 * 1024 } = {}) {
  if (size > maxBytes) throw new RangeError(`An upload may have ${maxBytes} bytes at most.`);
}
