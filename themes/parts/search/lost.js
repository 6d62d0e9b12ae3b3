// On the page for a wrong address, lists the pages that are nearest to it.
/* global home, runSearch, createResultOption, element */

const NEAREST_PAGES = 4;
/** These parts of an address are the site's own, and say nothing of what was wanted. */
const FRAMEWORK = /^releases\/[^/]+\/|^(guides|types|schemas)\/|(index)?\.(html|md|json)$/g;

/** @param {Element} holder */
async function listNearestPages(holder) {
  const siteRoot = new URL(home || ".", location.href).pathname;
  const path = location.pathname.slice(siteRoot.length).replace(FRAMEWORK, "");
  const { results } = await runSearch(decodeURIComponent(`${path} ${location.hash}`));

  const list = element("ul", {});
  for (const result of results.slice(0, NEAREST_PAGES)) {
    const link = createResultOption(result);
    link.removeAttribute("role");
    link.removeAttribute("tabindex");
    list.append(element("li", {}, link));
  }
  holder.append(list);
  holder.toggleAttribute("hidden", results.length === 0);
}

const nearestPages = document.querySelector(".nearest-pages");
// Without suggestions, the page still offers the way home.
if (nearestPages) listNearestPages(nearestPages).catch(() => {});
