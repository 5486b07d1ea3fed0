import { hasRole } from "../../lib/auth/roles.js";

export function activity(user, club) {
  if (!hasRole(user, "admin", "treasurer")) throw new Error("Forbidden");
  return club.events.length;
}
