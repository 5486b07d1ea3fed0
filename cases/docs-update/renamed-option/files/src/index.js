import { pause } from "./pause.js";

export async function retry(work, { maxAttempts = 3, delay = 100 } = {}) {
  for (let count = 1; ; count++) {
    try {
      return await work();
    } catch (error) {
      if (count >= maxAttempts) throw error;
      await pause(delay * 2 ** (count - 1));
    }
  }
}
