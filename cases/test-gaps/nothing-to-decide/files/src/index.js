export { OrderError } from "./errors.js";
export { isOpen } from "./open.js";
export { STATUS } from "./status.js";
