/** By the collective agreement: overtime starts after 40 hours, and is rounded in the employee's favour. */
export function overtimePay(weeks, rate) {
  let cents = 0;
  for (const { hours } of weeks) {
    if (hours > 40) cents += Math.ceil((hours - 40) * rate * 1.5);
  }
  return cents;
}

/** By the tax rules: a week counts from 40 hours, and the credit is rounded down. */
export function fullTimeCredit(weeks, rate) {
  let cents = 0;
  for (const { hours } of weeks) {
    if (hours >= 40) cents += Math.floor((hours - 39) * rate * 1.5);
  }
  return cents;
}
