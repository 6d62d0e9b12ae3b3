// Shows what a key of a manifest is for, on hover and on focus. A `title` shows only on hover, and late.
import { createElement, findElements } from "../shared/dom.js";
import { once } from "../shared/once.js";

const HINT_MARGIN_PX = 8;

const keyHint = once(() =>
  createElement("div", { class: "key-hint", role: "tooltip", hidden: "" }),
);

export function setUpHints() {
  document.querySelector("main")?.append(keyHint());

  for (const key of findElements(".prose pre a[title]")) {
    key.setAttribute("aria-description", key.title);
    key.removeAttribute("title");
    key.addEventListener("pointerenter", () => showHint(key));
    key.addEventListener("focus", () => showHint(key));
    key.addEventListener("pointerleave", hideHint);
    key.addEventListener("blur", hideHint);
  }

  addEventListener("keydown", (event) => {
    if (event.key === "Escape") hideHint();
  });
}

/** @param {HTMLElement} key */
function showHint(key) {
  const hint = keyHint();
  hint.textContent = key.getAttribute("aria-description");
  hint.hidden = false;

  // It stands above the key, where it covers neither the value nor the fields inside.
  const box = key.getBoundingClientRect();
  const above = box.top - hint.offsetHeight - HINT_MARGIN_PX / 2;
  const barBottom = document.querySelector(".top")?.getBoundingClientRect().bottom ?? 0;
  const top = above > barBottom ? above : box.bottom + HINT_MARGIN_PX / 2;
  const mostLeft = document.documentElement.clientWidth - hint.offsetWidth - HINT_MARGIN_PX;
  hint.style.top = `${scrollY + top}px`;
  hint.style.left = `${scrollX + Math.max(HINT_MARGIN_PX, Math.min(box.left, mostLeft))}px`;
}

function hideHint() {
  keyHint().hidden = true;
}
