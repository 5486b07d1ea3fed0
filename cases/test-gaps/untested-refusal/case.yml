# Both kinds of coupon are tested, and the refusal of an expired one is not.
findings:
  - unit: src/coupon.js
    rule: UNTESTED_FAILURE
    quote: "if (coupon.expires < today) throw new Error(`The coupon ${coupon.code} has expired.`);"
after:
  test/coupon.test.js:
    contains: ["expired", "never goes below zero"]
assertions:
  - "Would the added test fail if the behaviour that the finding quotes were taken out of the source?"
