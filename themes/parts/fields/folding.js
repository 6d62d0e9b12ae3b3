// Opens and closes folds, for the toolbar and for printing.
/* global treeToolbar, folds, updateTrail */
/* exported setUpFolding, openFolds, closeFolds, setUpPrinting */

function setUpFolding() {
  treeToolbar.querySelector(".expand-all")?.addEventListener("click", () => openFolds(folds));
  treeToolbar.querySelector(".fold-all")?.addEventListener("click", () => closeFolds(folds));
}

/** @param {Iterable<HTMLDetailsElement>} chosen */
function openFolds(chosen) {
  for (const fold of chosen) {
    fold.open = true;
  }
  updateTrail();
}

/** @param {Iterable<HTMLDetailsElement>} chosen */
function closeFolds(chosen) {
  for (const fold of chosen) {
    fold.open = false;
  }
  updateTrail();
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
