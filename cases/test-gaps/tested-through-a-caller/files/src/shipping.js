export function shippingFor(cents, country) {
  if (country !== "NL") return 1200;
  return cents >= 5000 ? 0 : 495;
}
