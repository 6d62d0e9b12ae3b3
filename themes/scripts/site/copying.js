// Prepares the text that readers copy.
import { copyText } from "../shared/copy.js";
import { createElement } from "../shared/dom.js";

export function setUpCopying() {
  makeAddressesAbsolute();
  addCopyButtons();
}

/** Completes the addresses that readers copy. Only the browser knows where the site is hosted. */
function makeAddressesAbsolute() {
  for (const address of document.querySelectorAll(".address")) {
    const url = new URL(address.textContent ?? "", location.href);
    const isOnDisk = url.protocol === "file:";
    if (isOnDisk) address.closest(".only-on-host")?.remove();

    // An address may stand between single quotes.
    address.textContent =
      isOnDisk && address.matches(".for-shell")
        ? decodeURIComponent(url.pathname).replaceAll("'", "'\\''")
        : url.href.replaceAll("'", "%27");
  }
}

function addCopyButtons() {
  for (const block of document.querySelectorAll(".card pre, .prose pre, .witness pre")) {
    const button = createElement("button", { class: "copy" }, "Copy");
    button.addEventListener("click", () => copyText(button, textToCopy(block)));

    const holder = createElement("div", { class: "copyable" });
    block.replaceWith(holder);
    holder.append(block, button);
  }
}

/**
 * Of a console session, the reader wants the commands without their prompts and their output.
 * @param {Element} block
 */
function textToCopy(block) {
  const commands = [...block.querySelectorAll(".hl-command")];
  const parts = commands.length > 0 ? commands : [block];
  return parts.map((part) => part.textContent).join("");
}
