import { hasRole } from "../lib/auth/roles.js";

export function addEvent(user, club, title) {
  if (!hasRole(user, "admin", "member")) throw new Error("Forbidden");
  return { ...club, events: [...club.events, title] };
}
