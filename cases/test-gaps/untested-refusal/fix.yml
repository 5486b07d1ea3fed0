- path: test/coupon.test.js
  oldText: "test(\"a total never"
  newText: "test(\"an expired coupon is refused\", () => {\n  assert.throws(() => applyCoupon(999, { ...valid, cents: 200 }, \"2030-05-02\"), /SPRING has expired/);\n});\n\ntest(\"a total never"
