/**
 * Whether the text has each word that was typed, in any case of letters.
 * @param {string} text
 * @param {string} typed
 */
export function hasAllWords(text, typed) {
  const lowerText = text.toLowerCase();
  const words = typed.toLowerCase().split(/\s+/);
  return words.every((word) => lowerText.includes(word));
}
