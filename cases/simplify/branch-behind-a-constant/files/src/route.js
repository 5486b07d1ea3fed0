// The old router was retired in 3.0.
const USE_OLD_ROUTER = false;

export function findRoute(routes, path) {
  if (USE_OLD_ROUTER) {
    return routes.find((route) => path.startsWith(route.path));
  }
  const plain = path.replace(/(?<=.)\/$/, "");
  return routes.find((route) => route.path === plain);
}
