import { shippingFor } from "./shipping.js";

export function total({ cents, country }) {
  return cents + shippingFor(cents, country);
}
