// Keeps what the reader has opened and chosen on a page, through a reload, Back and Forward.
//
// This runs before the other scripts, which then find their controls set.
import { findElements } from "../shared/dom.js";
import { remember } from "../shared/visits.js";

/** The fields, the choice of changes and that of channels are kept in their own ways. */
const KEPT_ELSEWHERE = ".fields *, .chooser *";

export function setUpMemory() {
  const folds = /** @type {HTMLDetailsElement[]} */ (
    findElements(`main details:not(${KEPT_ELSEWHERE}), .sidebar details`)
  );
  const controls = /** @type {HTMLInputElement[]} */ (
    findElements(`main :is(select, [type=search]):not(${KEPT_ELSEWHERE})`)
  );

  const earlier = remember("page", () => ({
    folds: folds.map(({ open }) => open),
    values: controls.map(({ value }) => value),
  }));
  // The page may have been published anew, with other parts.
  if (earlier?.folds.length !== folds.length || earlier.values.length !== controls.length) return;

  for (const [position, fold] of folds.entries()) {
    fold.open = earlier.folds[position];
  }
  for (const [position, control] of controls.entries()) {
    const usual = control.value;
    control.value = earlier.values[position];
    // A `select` may have lost that option.
    if (control.value !== earlier.values[position]) control.value = usual;
  }
}
