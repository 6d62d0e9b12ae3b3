// Opens and closes folds, for the toolbar and for printing.
import { updateCurrentField } from "./current.js";
import { allFolds, ancestorsOf, foldOf, treeToolbar } from "./tree.js";

export function setUpFolding() {
  const toolbar = treeToolbar();
  toolbar.querySelector(".expand-all")?.addEventListener("click", () => openFolds(allFolds()));
  toolbar.querySelector(".fold-all")?.addEventListener("click", () => closeFolds(allFolds()));
}

/** @param {Iterable<HTMLDetailsElement>} chosen */
export function openFolds(chosen) {
  for (const fold of chosen) {
    fold.open = true;
  }
  updateCurrentField();
}

/** @param {Iterable<HTMLDetailsElement>} chosen */
export function closeFolds(chosen) {
  for (const fold of chosen) {
    fold.open = false;
  }
  updateCurrentField();
}

/**
 * Opens the folds above a field, so that it can be seen.
 * @param {HTMLElement} field
 */
export function openWayTo(field) {
  for (const ancestor of ancestorsOf(field)) {
    foldOf(ancestor)?.setAttribute("open", "");
  }
}

export function setUpPrinting() {
  /** @type {HTMLDetailsElement[]} */
  let openedForPrint = [];

  addEventListener("beforeprint", () => {
    openedForPrint = [...document.querySelectorAll("details")].filter((fold) => !fold.open);
    openFolds(openedForPrint);
  });
  addEventListener("afterprint", () => closeFolds(openedForPrint));
}
