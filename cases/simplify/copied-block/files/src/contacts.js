function cleanContact(input) {
  const email = input.email.trim().toLowerCase();
  if (!/^[^@\s]+@[^@\s]+$/.test(email)) throw new Error("The email address is not valid.");
  const name = input.name.trim().replace(/\s+/g, " ");
  if (name === "") throw new Error("The name is empty.");
  const contact = { email, name };
  return contact;
}

export function addContact(book, input) {
  return [...book, cleanContact(input)];
}

export function replaceContact(book, index, input) {
  const email = input.email.trim().toLowerCase();
  if (!/^[^@\s]+@[^@\s]+$/.test(email)) throw new Error("The email address is not valid.");
  const name = input.name.trim().replace(/\s+/g, " ");
  if (name === "") throw new Error("The name is empty.");
  const contact = { email, name };
  return book.with(index, contact);
}
