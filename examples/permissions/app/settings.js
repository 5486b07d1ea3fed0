import { hasRole } from "../lib/auth/roles.js";

export function rename(user, club, name) {
  if (!hasRole(user, "admin")) throw new Error("Forbidden");
  return { ...club, name };
}
