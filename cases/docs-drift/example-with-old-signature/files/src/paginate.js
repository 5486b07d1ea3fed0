export function paginate(all, { page, size }) {
  const start = (page - 1) * size;
  return { items: all.slice(start, start + size), pages: Math.ceil(all.length / size) };
}
