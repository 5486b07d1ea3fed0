import { fullHash } from "../hash.js";

// A quote or a patch has to be found in its file again, so `***` will not do for a credential in it. It gets a mask,
// such as `⟦*k3x9q0c1mz2e*****⟧`: as long as the credential, so that offsets hold, and with a hash of it, so that the
// file which has the credential can give it back. Its brackets are not ASCII, since `[*items]` is ordinary code.

export const SHORTEST_MASK = 8;

const MASK = /⟦\*(?:[a-z\d]{5,12}|[a-z\d]{12}\*+)⟧/g;

export function maskOf(credential: string): string {
  const digits = BigInt(`0x${fullHash(credential)}`)
    .toString(36)
    .slice(-12);
  const room = credential.length - "⟦*⟧".length;
  return `⟦*${digits.slice(0, room).padEnd(room, "*")}⟧`;
}

export function masksIn(text: string): string[] {
  return text.includes("⟦*") ? (text.match(MASK) ?? []) : [];
}

export function withMasks(text: string, credentials: Iterable<string>): string {
  // One may be a part of another.
  const longestFirst = [...credentials].filter((each) => text.includes(each)).sort((a, b) => b.length - a.length);
  return longestFirst.reduce((masked, credential) => masked.replaceAll(credential, maskOf(credential)), text);
}

/** Puts back the credentials that `source` has. Any other mask stays. */
export function unmasked(text: string, source: string): string {
  let result = text;
  for (const mask of new Set(masksIn(text))) {
    const credential = source.includes(mask) ? undefined : credentialFor(mask, source);
    if (credential) result = result.replaceAll(mask, () => credential);
  }
  return result;
}

function credentialFor(mask: string, source: string): string | undefined {
  for (const word of new Set(source.split(/\s+/))) {
    for (let end = mask.length; end <= word.length; end++) {
      const candidate = word.slice(end - mask.length, end);
      if (maskOf(candidate) === mask) return candidate;
    }
  }
  return undefined;
}
