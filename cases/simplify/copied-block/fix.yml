- path: src/contacts.js
  oldText: |2
    index, input) {
      const email = input.email.trim().toLowerCase();
      if (!/^[^@\s]+@[^@\s]+$/.test(email)) throw new Error("The email address is not valid.");
      const name = input.name.trim().replace(/\s+/g, " ");
      if (name === "") throw new Error("The name is empty.");
      const contact = { email, name };
      return book.with(index, contact);
  newText: |2
    index, input) {
      return book.with(index, cleanContact(input));
