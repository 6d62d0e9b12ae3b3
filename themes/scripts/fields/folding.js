// Opens and closes folds, for the toolbar and for printing.
import { keepingPlace } from "./current.js";
import { allFolds, ancestorsOf, foldOf, treeToolbar } from "./tree.js";

export function setUpFolding() {
  const toolbar = treeToolbar();
  toolbar.querySelector(".expand-all")?.addEventListener("click", () => openFolds(allFolds()));
  toolbar.querySelector(".fold-all")?.addEventListener("click", () => closeFolds(allFolds()));
}

/** @param {Iterable<HTMLDetailsElement>} chosen */
export function openFolds(chosen) {
  keepingPlace(() => setOpen(chosen, true));
}

/** @param {Iterable<HTMLDetailsElement>} chosen */
export function closeFolds(chosen) {
  keepingPlace(() => setOpen(chosen, false));
}

/**
 * @param {Iterable<HTMLDetailsElement>} chosen
 * @param {boolean} isOpen
 */
function setOpen(chosen, isOpen) {
  for (const fold of chosen) {
    fold.open = isOpen;
  }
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
