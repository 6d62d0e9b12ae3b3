// What every page has: the colour scheme, the menu, the release picker and copy buttons.
"use strict";

/**
 * Copies text, and says so on the button for a moment.
 * @param {HTMLElement} button
 * @param {string} text
 */
async function crdbookCopy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page on plain http has no clipboard API.
    const area = Object.assign(document.createElement("textarea"), { value: text });
    button.after(area);
    area.select();
    document.execCommand("copy");
    area.remove();
    button.focus();
  }
  button.dataset.label ??= button.textContent ?? "";
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label ?? ""), 1200);
}

{
  const html = document.documentElement;

  document.querySelector(".scheme")?.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (html.dataset.scheme || system) === "dark" ? "light" : "dark";
    // Switching back to the system's scheme follows the system again.
    html.dataset.scheme = next === system ? "" : next;
    try {
      localStorage.setItem("crdbook-scheme", html.dataset.scheme);
    } catch {
      // Storage is off, so the choice holds for this page only.
    }
  });

  const menu = /** @type {HTMLElement | null} */ (document.querySelector(".menu"));
  const sidebar = document.querySelector(".sidebar");
  const picker = /** @type {HTMLDetailsElement | null} */ (document.querySelector(".picker"));

  /** @param {boolean} open */
  const showMenu = (open) => {
    sidebar?.classList.toggle("open", open);
    menu?.setAttribute("aria-expanded", String(open));
    if (open) sidebar?.querySelector("a")?.focus();
  };
  showMenu(false);
  menu?.addEventListener("click", (event) => {
    event.preventDefault();
    showMenu(!sidebar?.classList.contains("open"));
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    if (sidebar?.classList.contains("open")) menu?.focus();
    if (picker?.open) picker.querySelector("summary")?.focus();
    showMenu(false);
    picker?.removeAttribute("open");
  });
  addEventListener("click", (event) => {
    if (picker && !event.composedPath().includes(picker)) picker.open = false;
  });

  const current = /** @type {HTMLElement | null | undefined} */ (
    sidebar?.querySelector("[aria-current]")
  );
  if (sidebar && current && current.offsetTop > sidebar.clientHeight - 40) {
    sidebar.scrollTop = current.offsetTop - sidebar.clientHeight / 2;
  }

  for (const address of document.querySelectorAll(".address")) {
    address.textContent = new URL(address.textContent ?? "", location.href).href;
  }

  for (const block of document.querySelectorAll(".card pre, .prose pre")) {
    const holder = Object.assign(document.createElement("div"), { className: "copyable" });
    const button = Object.assign(document.createElement("button"), {
      className: "copy",
      textContent: "Copy",
    });
    button.addEventListener("click", () => crdbookCopy(button, block.textContent ?? ""));
    block.replaceWith(holder);
    holder.append(block, button);
  }
}
