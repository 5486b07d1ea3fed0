export function mayEdit(user, document) {
  if (user.role === "admin") return true;
  if (document.locked) return false;
  return document.owner === user.id;
}
