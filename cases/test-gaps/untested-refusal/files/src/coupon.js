export function applyCoupon(cents, coupon, today) {
  if (coupon.expires < today) throw new Error(`The coupon ${coupon.code} has expired.`);
  const discount = coupon.percent ? Math.round((cents * coupon.percent) / 100) : coupon.cents;
  return Math.max(0, cents - discount);
}
