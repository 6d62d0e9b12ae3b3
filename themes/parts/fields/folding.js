// Opens and closes folds, for the toolbar and for printing.
/* global treeToolbar, folds, foldOf, ancestorsOf, updateCurrentField */
/* exported setUpFolding, openFolds, closeFolds, openWayTo, setUpPrinting */

function setUpFolding() {
  treeToolbar.querySelector(".expand-all")?.addEventListener("click", () => openFolds(folds));
  treeToolbar.querySelector(".fold-all")?.addEventListener("click", () => closeFolds(folds));
}

/** @param {Iterable<HTMLDetailsElement>} chosen */
function openFolds(chosen) {
  for (const fold of chosen) {
    fold.open = true;
  }
  updateCurrentField();
}

/** @param {Iterable<HTMLDetailsElement>} chosen */
function closeFolds(chosen) {
  for (const fold of chosen) {
    fold.open = false;
  }
  updateCurrentField();
}

/**
 * Opens the folds above a field, so that it can be seen.
 * @param {HTMLElement} field
 */
function openWayTo(field) {
  for (const ancestor of ancestorsOf(field)) {
    foldOf(ancestor)?.setAttribute("open", "");
  }
}

function setUpPrinting() {
  /** @type {HTMLDetailsElement[]} */
  let openedForPrint = [];

  addEventListener("beforeprint", () => {
    openedForPrint = [...document.querySelectorAll("details")].filter((fold) => !fold.open);
    openFolds(openedForPrint);
  });
  addEventListener("afterprint", () => closeFolds(openedForPrint));
}
