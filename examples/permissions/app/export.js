import { hasRole } from "../lib/auth/roles.js";

export function exportMembers(user, club) {
  if (!hasRole(user, "admin", "secretary")) throw new Error("Forbidden");
  return club.members.map(({ name, paid }) => `${name},${paid}`).join("\n");
}
