export function toSlug(title, { separator = "-" } = {}) {
  return (title.toLowerCase().match(/[a-z0-9]+/g) ?? []).join(separator);
}
