import { z } from "../index.js";

/** As in settings, a single string stands for a list of one. */
export const textList: z.ZodType = z.union([z.string(), z.array(z.union([z.string(), z.number()]))], "a list of words");
export const flag: z.ZodType = z.boolean("true or false");
export const text: z.ZodType = z.string("text");
export const count: z.ZodType = z.int("a whole number").min(1, "1 or more");

/** Options go to the model as they are, so a misspelt one would otherwise be paid for and do nothing. */
export function checkOptions(options: object, shape: Record<string, z.ZodType>): void {
  for (const [name, value] of Object.entries(options)) {
    const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (!schema) throw new Error(`There is no option "${name}". The options are ${Object.keys(shape).join(", ")}.`);
    // Each schema's error message says what the value has to be.
    const wanted = schema.safeParse(value).error?.issues[0]?.message;
    if (wanted) throw new Error(`The option "${name}" must be ${wanted}, but is ${JSON.stringify(value)}.`);
  }
}
