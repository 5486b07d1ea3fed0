import { hasRole } from "../lib/auth/roles.js";

export function unpaid(user, club) {
  if (!hasRole(user, "admin", "treasurer")) throw new Error("Forbidden");
  return club.members.filter(({ paid }) => !paid).map(({ name }) => name);
}
