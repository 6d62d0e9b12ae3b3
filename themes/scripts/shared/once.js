/**
 * Makes a value when it is first needed, and keeps it. A module can so name a part of the page, and
 * still be imported where there is no such part, or no page.
 * @template Value
 * @param {() => Value} make
 * @returns {() => Value}
 */
export function once(make) {
  /** @type {Value | undefined} */
  let value;
  return () => (value ??= make());
}
