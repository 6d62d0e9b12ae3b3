// Shows what a key of a manifest is for, on hover and on focus. A `title` shows only on hover, and late.

const HINT_MARGIN_PX = 8;

const keyHint = document.createElement("div");
keyHint.className = "key-hint";
keyHint.setAttribute("role", "tooltip");
keyHint.hidden = true;
document.querySelector("main")?.append(keyHint);

/** @param {HTMLElement} key */
function showHint(key) {
  keyHint.textContent = key.getAttribute("aria-description");
  keyHint.hidden = false;

  // It stands above the key, where it covers neither the value nor the fields inside.
  const box = key.getBoundingClientRect();
  const above = box.top - keyHint.offsetHeight - HINT_MARGIN_PX / 2;
  const barBottom = document.querySelector(".top")?.getBoundingClientRect().bottom ?? 0;
  const top = above > barBottom ? above : box.bottom + HINT_MARGIN_PX / 2;
  const mostLeft = document.documentElement.clientWidth - keyHint.offsetWidth - HINT_MARGIN_PX;
  keyHint.style.top = `${scrollY + top}px`;
  keyHint.style.left = `${scrollX + Math.max(HINT_MARGIN_PX, Math.min(box.left, mostLeft))}px`;
}

function hideHint() {
  keyHint.hidden = true;
}

for (const key of document.querySelectorAll(".prose pre a[title]")) {
  if (!(key instanceof HTMLElement)) continue;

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
