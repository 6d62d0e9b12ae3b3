// Writes numbers for readers.

/** @param {number} count */
export function formatCount(count) {
  return count.toLocaleString("en");
}

/**
 * Gives "1 kind" and "2,065 kinds".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
