import { pause } from "./pause.js";

export async function retry(work, { tries = 3, delay = 100, maxDelay = 30000 } = {}) {
  for (let count = 1; ; count++) {
    try {
      return await work();
    } catch (error) {
      if (count >= tries) throw error;
      await pause(Math.min(delay * 2 ** (count - 1), maxDelay));
    }
  }
}
