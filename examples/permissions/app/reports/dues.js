import { hasRole } from "../../lib/auth/roles.js";

export function dues(user, club) {
  if (!hasRole(user, "admin", "treasurer")) throw new Error("Forbidden");
  return club.members.filter(({ paid }) => paid).length * club.fee;
}
