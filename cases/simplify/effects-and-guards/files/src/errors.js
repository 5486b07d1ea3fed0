import "./stack-depth.js";

// Express takes a function for an error handler only if it has four parameters.
export function errorHandler(error, request, response, next) {
  response.status(statusOf(error.kind)).end();
}

export function stopSignal() {
  return process.platform === "win32" ? "SIGBREAK" : "SIGTERM";
}

function statusOf(kind) {
  switch (kind) {
    case "missing":
      return 404;
    case "invalid":
      return 400;
    default:
      // Cannot happen, as long as every error is one of ours.
      return 500;
  }
}
