import { hasRole } from "../lib/auth/roles.js";

export function menu(user) {
  return hasRole(user, "admin") ? ["Members", "Settings"] : ["Members"];
}
