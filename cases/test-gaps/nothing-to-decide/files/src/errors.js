export class OrderError extends Error {}
