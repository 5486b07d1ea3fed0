import { hasRole } from "../lib/auth/roles.js";

export function listMembers(user, club) {
  if (!hasRole(user, "admin", "treasurer", "member")) throw new Error("Forbidden");
  return club.members.map(({ name }) => name);
}
