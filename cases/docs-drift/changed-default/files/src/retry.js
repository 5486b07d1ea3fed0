import { setTimeout as sleep } from "node:timers/promises";

export async function fetchWithRetry(url, { attempts = 5, delay = 200 } = {}) {
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(url);
    if (response.status < 500 || attempt >= attempts) return response;
    await sleep(delay * 2 ** (attempt - 1));
  }
}
