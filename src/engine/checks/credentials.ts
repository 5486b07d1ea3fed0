import { credentialsIn } from "../../core/credentials/credentials-in.js";
import { masksIn } from "../../core/credentials/masks.js";

/**
 * A fix leaves a file's credentials as they are. Adding one would publish it. Removing one could be taken back only if
 * we stored it, and does not make it safe again. Gives the reason to refuse the fix, if there is one.
 */
export async function whyItTouchesCredential(name: string, before: string, after: string): Promise<string | undefined> {
  if ((await credentialsIn(before)).some((credential) => !after.includes(credential))) {
    return `It changes or removes a credential in ${name}. That is left to a person, who should also revoke it.`;
  }
  const certain = await credentialsIn(after, { onlyCertain: true });
  const addsOne = [...certain, ...masksIn(after)].some((text) => !before.includes(text));
  return addsOne ? `It adds text in the shape of a credential to ${name}.` : undefined;
}
