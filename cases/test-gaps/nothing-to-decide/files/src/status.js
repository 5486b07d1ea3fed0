export const STATUS = Object.freeze({ placed: "placed", shipped: "shipped", cancelled: "cancelled" });
