/** In ms. A timer that is given more fires at once. */
export const LONGEST_TIMER = 2 ** 31 - 1;
