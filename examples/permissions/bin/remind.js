import { hasRole } from "../lib/auth/roles.js";

export function reminders(user, club) {
  if (!hasRole(user, "admin", "treasurer")) throw new Error("Forbidden");
  return club.members.filter(({ paid }) => !paid).map(({ name }) => `${name}, your fee is due.`);
}
