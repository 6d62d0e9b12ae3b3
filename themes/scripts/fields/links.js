// Follows a link to a field, and keeps the field in links to other versions.
import { targetOf } from "../shared/dom.js";
import { chooseField, onCurrentField } from "./current.js";
import { clearFilters, filterInput, unfiltered, wantedField } from "./filters.js";
import { openWayTo } from "./folding.js";
import { allFields, bodyOf, foldOf, tally, tree } from "./tree.js";

export function setUpLinks() {
  onCurrentField(keepFieldInLinks);
  filterInput().addEventListener("input", keepFieldInLinks);
  addEventListener("click", followLinkToOwnAddress);
}

/**
 * A link to the very address that the page has causes no `hashchange`.
 * @param {MouseEvent} event
 */
function followLinkToOwnAddress(event) {
  const link = /** @type {HTMLAnchorElement | null} */ (targetOf(event, "a"));
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (link?.href !== location.href || !addressedField() || opensElsewhere) return;

  event.preventDefault();
  followAddress();
}

/** Shows the field that the address names or, where this version lacks it, the nearest one above. */
export function followAddress() {
  const path = addressedPath();
  if (path.startsWith(".changed.")) scrollToChange(path);

  const field = addressedField();
  if (field?.closest("[hidden]")) clearFilters();
  markAddressedField();
  if (!field) return;

  openWayTo(field);
  foldOf(field)?.setAttribute("open", "");
  const rest = bodyOf(field).find((part) => part.matches(".rest"));
  rest?.querySelector("details")?.setAttribute("open", "");

  field.scrollIntoView();
  chooseField(field);
}

/** The browser marks the field that the address names, but not one that stands in for it. */
export function markAddressedField() {
  const field = addressedField();
  const isStandIn = field !== undefined && field.id !== addressedPath();

  tree().querySelector(".nearest")?.classList.remove("nearest");
  field?.classList.toggle("nearest", isStandIn);
  // While a filter is on, the tally counts its matches.
  if (!unfiltered) {
    tally().textContent = isStandIn ? "Not in this version: showing its parent" : "";
  }
  keepFieldInLinks();
}

function addressedField() {
  const path = addressedPath();
  return allFields().findLast(({ id }) => path === id || path.startsWith(`${id}.`));
}

function addressedPath() {
  const fragment = location.hash.slice(1);
  try {
    return decodeURIComponent(fragment);
  } catch {
    // It is not percent-encoded after all.
    return fragment;
  }
}

/** Makes the links to other versions and releases lead to the reader's field there. */
function keepFieldInLinks() {
  // The ids of the page's own parts start with a dot, as in `.history`.
  const addressed = addressedPath().startsWith(".") ? "" : location.hash;
  // The next version may have the field for which this one only stands in.
  const wanted = wantedField();
  const field = wanted?.classList.contains("nearest") ? null : wanted;
  const hash = field ? encodeURIComponent(field.id) : addressed;

  for (const link of document.querySelectorAll("a.keeps-field")) {
    if (link instanceof HTMLAnchorElement) link.hash = hash;
  }
}

/**
 * Not every browser opens a fold for a link.
 * @param {string} id
 */
function scrollToChange(id) {
  const line = document.getElementById(id);
  line?.closest("details")?.setAttribute("open", "");
  line?.scrollIntoView();
}
