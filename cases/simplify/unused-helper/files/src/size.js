const UNITS = ["B", "KiB", "MiB", "GiB"];

/** Sizes in powers of 1000, for the old dashboard. */
function decimalSize(bytes) {
  return `${(bytes / 1000).toFixed(1)} kB`;
}

export function formatSize(bytes) {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Math.round(bytes / 1024 ** power)} ${UNITS[power]}`;
}

export function formatRate(bytesPerSecond) {
  return `${formatSize(bytesPerSecond)}/s`;
}
