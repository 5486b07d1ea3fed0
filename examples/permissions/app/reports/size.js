import { hasRole } from "../../lib/auth/roles.js";

export function size(user, club) {
  if (!hasRole(user, "admin", "treasurer")) throw new Error("Forbidden");
  return club.members.length;
}
