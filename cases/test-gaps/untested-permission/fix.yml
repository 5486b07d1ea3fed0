- path: test/access.test.js
  oldText: "test(\"a member may"
  newText: "test(\"an owner may not edit a locked document\", () => {\n  assert.equal(mayEdit({ id: 1, role: \"member\" }, { owner: 1, locked: true }), false);\n});\n\ntest(\"a member may"
