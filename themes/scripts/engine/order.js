// Puts results, places and candidates in order.

/**
 * Puts those first that lack the fewest words, and then the higher scores.
 * @template {{ missing: number, score: number }} Ranked
 * @param {Ranked[]} list
 */
export function bestFirst(list) {
  return list.toSorted((a, b) => countBits(a.missing) - countBits(b.missing) || b.score - a.score);
}

/** @param {number} mask */
export function countBits(mask) {
  let count = 0;
  for (let rest = mask; rest > 0; rest &= rest - 1) {
    count += 1;
  }
  return count;
}
