import { STATUS } from "./status.js";

export const isOpen = (order) => order.status === STATUS.placed;
