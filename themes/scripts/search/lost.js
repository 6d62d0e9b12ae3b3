// On the page for a wrong address, lists the pages that are nearest to it.
import { createElement } from "../shared/dom.js";
import { home, runSearch } from "./loader.js";
import { createResultOption } from "./options.js";

const NEAREST_PAGES = 4;
/** These parts of an address are the site's own, and say nothing of what was wanted. */
const FRAMEWORK = /^releases\/[^/]+\/|^(guides|types|schemas)\/|(index)?\.(html|md|json)$/g;

/** @param {Element} holder */
export async function listNearestPages(holder) {
  const siteRoot = new URL(home() || ".", location.href).pathname;
  const path = location.pathname.slice(siteRoot.length).replace(FRAMEWORK, "");
  const { results } = await runSearch(decodeURIComponent(`${path} ${location.hash}`));

  const list = createElement("ul", {});
  for (const result of results.slice(0, NEAREST_PAGES)) {
    const link = createResultOption(result);
    link.removeAttribute("role");
    link.removeAttribute("tabindex");
    list.append(createElement("li", {}, link));
  }
  holder.append(list);
  holder.toggleAttribute("hidden", results.length === 0);
}
