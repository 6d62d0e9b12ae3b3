// The fields of a kind's page: filters, folding, the path that the reader is in, and links.
//
// A field's id is its path. Its head comes first, and its *fold*, if it has fields, comes last:
//
//   <div class="field" id="spec.tls">
//     <div class="head"><a class="name" href="#spec.tls">tls</a> ...</div>
//     ... its description and rules ...
//     <details><summary>2 fields</summary> ... its fields ...</details>
//   </div>
"use strict";
/* global crdbookCopy */

(() => {
  const tree = /** @type {HTMLElement} */ (document.querySelector(".tree"));
  const toolbar = /** @type {HTMLElement} */ (document.querySelector(".toolbar"));
  // Every page loads this script, and only the page of a kind has fields.
  if (!tree || !toolbar) return;

  /** A field that starts this near below the toolbar counts as the one that the reader is in. */
  const READING_LINE_PX = 16;
  /** Positions are fractions of a pixel, so two edges that touch may differ by this much. */
  const ROUNDING_PX = 1;
  /** The index of a list item in a pasted path, as in `conditions[0].reason`. */
  const LIST_INDEX = /\[\d*\]/g;

  /** Every field, with parents before their children. */
  const fields = /** @type {HTMLElement[]} */ ([...tree.querySelectorAll(".field")]);
  const folds = [...tree.querySelectorAll("details")];
  const filterInput = /** @type {HTMLInputElement} */ (toolbar.querySelector(".filter"));
  const requiredOnly = /** @type {HTMLInputElement} */ (toolbar.querySelector(".required-only"));
  const trail = /** @type {HTMLElement} */ (toolbar.querySelector(".trail"));
  const kindLink = trail.children[0];
  const tally = /** @type {HTMLElement} */ (toolbar.querySelector(".tally"));

  function start() {
    setUpFilters();
    setUpFolding();
    setUpTools();
    setUpTrail();
    setUpLinks();
    setUpPrinting();
  }

  // The parts of a field

  /** @param {Element} field */
  function headOf(field) {
    return /** @type {HTMLElement} */ (field.firstElementChild);
  }

  /** @param {Element} field */
  function nameLinkOf(field) {
    return /** @type {HTMLAnchorElement} */ (headOf(field).firstElementChild);
  }

  /** @param {Element} field */
  function foldOf(field) {
    const last = field.lastElementChild;
    return last instanceof HTMLDetailsElement ? last : null;
  }

  /**
   * @param {Element} field
   * @returns {HTMLElement | null}
   */
  function parentOf(field) {
    return field.parentElement?.closest(".field") ?? null;
  }

  /**
   * The fields above this one, outermost first.
   * @param {Element} field
   * @returns {HTMLElement[]}
   */
  function ancestorsOf(field) {
    const parent = parentOf(field);
    return parent ? [...ancestorsOf(parent), parent] : [];
  }

  /** @param {Element} field */
  function isRequired(field) {
    return headOf(field).querySelector(".required") !== null;
  }

  // Filters

  /**
   * Which folds were open before the reader began to filter. It is null while no filter is on.
   * @type {Map<HTMLDetailsElement, boolean> | null}
   */
  let foldsBeforeFilter = null;

  /** @type {Map<HTMLElement, string>} Spares reading every field again at each key. */
  const ownTexts = new Map();

  function setUpFilters() {
    filterInput.addEventListener("input", onFilterChange);
    requiredOnly.addEventListener("change", onFilterChange);
    document.addEventListener("crdbook-channels", () => {
      if (foldsBeforeFilter) applyFilters();
    });
  }

  function onFilterChange() {
    applyFilters();

    // Keep the start of the results in view, however short the page has become.
    const gap = tree.getBoundingClientRect().top - toolbar.getBoundingClientRect().bottom;
    if (gap < -ROUNDING_PX) scrollBy(0, gap);
  }

  function clearFilters() {
    filterInput.value = "";
    requiredOnly.checked = false;
    applyFilters();
  }

  function applyFilters() {
    const words = filterWords();
    const isFiltering = words.length > 0 || requiredOnly.checked;
    const shown = fields.filter((field) => !field.closest(".off-channel"));
    const matches = isFiltering ? shown.filter((field) => passesFilters(field, words)) : shown;

    if (isFiltering) {
      foldsBeforeFilter ??= new Map(folds.map((fold) => [fold, fold.open]));
      showOnly(new Set(matches));
      tally.textContent = `${formatCount(matches.length)} of ${formatCount(shown.length)} fields`;
    } else {
      showAll();
      foldsBeforeFilter = null;
      tally.textContent = "";
    }

    document.querySelector(".no-match")?.toggleAttribute("hidden", matches.length > 0);
    updateTrail();
  }

  function filterWords() {
    const text = filterInput.value.toLowerCase().replace(LIST_INDEX, "");
    return text.split(/\s+/).filter(Boolean);
  }

  /** @param {number} count */
  function formatCount(count) {
    return count.toLocaleString("en");
  }

  /**
   * @param {HTMLElement} field
   * @param {string[]} words Empty when "Required only" is the only filter.
   */
  function passesFilters(field, words) {
    if (words.length === 0) return isAlwaysRequired(field);
    if (requiredOnly.checked && !isRequired(field)) return false;
    return hasWords(field, words);
  }

  /**
   * Whether every manifest with a `spec` must set the field.
   * @param {HTMLElement} field
   */
  function isAlwaysRequired(field) {
    return [...ancestorsOf(field), field].every((step) => isRequired(step) || step.id === "spec");
  }

  /**
   * Whether the field has all the words. They may be further up its path, but one of them must be
   * about this very field. So "tls ca" finds `tls.ca`, and "tls" does not find all below `tls`.
   * @param {HTMLElement} field
   * @param {string[]} words
   */
  function hasWords(field, words) {
    const text = ownTextOf(field);
    const path = `${kindLink.textContent}.${field.id}`.toLowerCase();
    const lastStep = `.${nameLinkOf(field).text}`;
    const parentPath = path.slice(0, -lastStep.length);

    const hasAll = words.every((word) => text.includes(word) || path.includes(word));
    const hasOneOfItsOwn = words.some(
      (word) => text.includes(word) || (path.includes(word) && !parentPath.includes(word)),
    );
    return hasAll && hasOneOfItsOwn;
  }

  /**
   * The field's name, description and rules in lower case, without the fields below it.
   * @param {HTMLElement} field
   */
  function ownTextOf(field) {
    const known = ownTexts.get(field);
    if (known !== undefined) return known;

    const body = [...field.children].filter(
      (part) => part !== headOf(field) && part !== foldOf(field),
    );
    const texts = [nameLinkOf(field), ...body].map((part) => part.textContent);
    const text = texts.join(" ").toLowerCase();

    ownTexts.set(field, text);
    return text;
  }

  /**
   * Shows the matches under their parents, and hides the rest.
   * @param {Set<HTMLElement>} matches
   */
  function showOnly(matches) {
    const ancestors = new Set([...matches].flatMap(ancestorsOf));
    const browsable = browsableFields(matches, ancestors);

    for (const field of fields) {
      const isMatch = matches.has(field);
      const leadsToMatch = ancestors.has(field);
      const isBrowsable = browsable.has(field);

      field.hidden = !isMatch && !leadsToMatch && !isBrowsable;
      field.classList.toggle("context", leadsToMatch && !isMatch);

      const fold = foldOf(field);
      if (fold) {
        fold.open = leadsToMatch;
        fold.hidden = !leadsToMatch && !isBrowsable;
        fold.classList.toggle("sifted", leadsToMatch);
      }
    }
  }

  /**
   * The fields that the reader can still unfold: each match that has no match below it, and all of
   * its fields. With "Required only" there are none, since optional fields would show.
   * @param {Set<HTMLElement>} matches
   * @param {Set<HTMLElement>} ancestors The fields above the matches.
   */
  function browsableFields(matches, ancestors) {
    /** @type {Set<HTMLElement>} */
    const browsable = new Set();
    if (requiredOnly.checked) return browsable;

    for (const field of fields) {
      const parent = parentOf(field);
      const isDeepestMatch = matches.has(field) && !ancestors.has(field);
      if (isDeepestMatch || (parent && browsable.has(parent))) {
        browsable.add(field);
      }
    }
    return browsable;
  }

  /** Undoes `showOnly`. */
  function showAll() {
    for (const field of fields) {
      field.hidden = false;
      field.classList.remove("context");

      const fold = foldOf(field);
      if (fold) {
        fold.open = foldsBeforeFilter?.get(fold) ?? fold.open;
        fold.hidden = false;
        fold.classList.remove("sifted");
      }
    }
  }

  // Folding

  function setUpFolding() {
    toolbar.querySelector(".expand-all")?.addEventListener("click", () => openFolds(folds));
    toolbar.querySelector(".fold-all")?.addEventListener("click", () => closeFolds(folds));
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

  // A field's tools. One set of buttons follows the pointer and the focus, so that thousands of
  // fields need none of their own.

  const tools = document.createElement("span");
  const subtreeButton = createButton("", toggleSubtree);
  /** The field that the tools act on. */
  let activeField = fields[0];

  function setUpTools() {
    tools.className = "tools";
    tools.append(
      subtreeButton,
      createButton("Copy path", (button) => crdbookCopy(button, activeField.id)),
      createButton("Copy link", (button) => crdbookCopy(button, nameLinkOf(activeField).href)),
    );

    tree.addEventListener("pointermove", moveTools);
    tree.addEventListener("focusin", moveTools);
    // A `toggle` event does not bubble.
    tree.addEventListener("toggle", () => requestAnimationFrame(updateSubtreeButton), {
      capture: true,
    });
  }

  /**
   * @param {string} label
   * @param {(button: HTMLElement) => void} onClick
   */
  function createButton(label, onClick) {
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = label;
    button.addEventListener("click", () => onClick(button));
    return button;
  }

  /** @param {Event} event */
  function moveTools(event) {
    const field = event.target instanceof Element ? event.target.closest(".field") : null;
    if (!(field instanceof HTMLElement)) return;

    const hasTools = tools.parentElement === headOf(field);
    if (hasTools || !attractsTools(event, field)) return;

    activeField = field;
    headOf(field).append(tools);
    updateSubtreeButton();
  }

  /**
   * Whether the event is a move of the mouse, or the focus on the field's name. If the tools
   * followed a touch, they could shift the page under the finger.
   * @param {Event} event
   * @param {HTMLElement} field
   */
  function attractsTools(event, field) {
    if (event instanceof PointerEvent) return event.pointerType === "mouse";
    return event.target === nameLinkOf(field);
  }

  function toggleSubtree() {
    const subtree = activeField.querySelectorAll("details");
    if (hasClosedFold(activeField)) {
      openFolds(subtree);
    } else {
      closeFolds(subtree);
    }

    updateSubtreeButton();
  }

  function updateSubtreeButton() {
    subtreeButton.hidden = !foldOf(activeField);
    subtreeButton.textContent = hasClosedFold(activeField) ? "Expand all" : "Fold all";
  }

  /** @param {HTMLElement} field */
  function hasClosedFold(field) {
    return field.querySelector("details:not([open])") !== null;
  }

  // The trail, which names the path that the reader is in

  function setUpTrail() {
    addEventListener("scroll", () => requestAnimationFrame(updateTrail), { passive: true });
  }

  function updateTrail() {
    const readingLine = toolbar.getBoundingClientRect().bottom + READING_LINE_PX;
    const steps = fieldsAtLine(tree, readingLine);

    const path = steps.at(-1)?.id ?? "";
    if (trail.dataset.path === path) return;

    trail.dataset.path = path;
    trail.replaceChildren(kindLink, ...steps.map(createTrailLink));
  }

  /**
   * The nested fields at a height of the window, outermost first.
   * @param {Element} container The tree, or a fold.
   * @param {number} line
   * @returns {Element[]}
   */
  function fieldsAtLine(container, line) {
    const children = [...container.querySelectorAll(":scope > .field:not([hidden], .off-channel)")];
    const field = children.findLast((child) => child.getBoundingClientRect().top <= line);
    if (!field) return [];

    const fold = foldOf(field);
    return fold?.open ? [field, ...fieldsAtLine(fold, line)] : [field];
  }

  /** @param {Element} field */
  function createTrailLink(field) {
    const { href, text } = nameLinkOf(field);
    const link = document.createElement("a");
    link.href = href;
    link.text = text;
    return link;
  }

  // Links to a field

  function setUpLinks() {
    addEventListener("hashchange", () => followAddress({ scroll: true }));

    // After a reload or a step back, the browser restores the reader's own position.
    followAddress({ scroll: isNewVisit() });
  }

  function isNewVisit() {
    const arrivals = performance.getEntriesByType("navigation");
    const arrival = /** @type {PerformanceNavigationTiming | undefined} */ (arrivals[0]);
    return !arrival || arrival.type === "navigate";
  }

  /**
   * Shows the field that the address names or, where this version lacks it, the nearest one above.
   * @param {{ scroll: boolean }} options
   */
  function followAddress({ scroll }) {
    const path = addressedPath();
    const field = fields.findLast(({ id }) => path === id || path.startsWith(`${id}.`));
    const isStandIn = field !== undefined && field.id !== path;

    keepFieldInLinks(path);
    tree.querySelector(".nearest")?.classList.remove("nearest");
    // While a filter is on, the tally counts its matches.
    if (!foldsBeforeFilter) {
      tally.textContent = isStandIn ? "Not in this version: showing its parent" : "";
    }
    if (scroll && path.startsWith(".changed.")) scrollToChange(path);
    if (!field) return;

    if (field.closest("[hidden]")) clearFilters();
    field.classList.toggle("nearest", isStandIn);
    if (scroll) scrollToField(field);
    updateTrail();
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

  /**
   * Makes the links to other versions and releases lead to the same field there.
   * @param {string} path
   */
  function keepFieldInLinks(path) {
    // The ids of the page's own parts start with a dot, as in `.history`.
    const hash = path.startsWith(".") ? "" : location.hash;

    for (const link of document.querySelectorAll("a.keeps-field")) {
      if (link instanceof HTMLAnchorElement) link.hash = hash;
    }
  }

  /** @param {HTMLElement} field */
  function scrollToField(field) {
    const foldsOnTheWay = [...ancestorsOf(field), field].map(foldOf);
    openFolds(foldsOnTheWay.filter((fold) => fold !== null));
    field.scrollIntoView();
  }

  /**
   * Not every browser opens a fold for a link. And a theme's own history may lack the line's id.
   * @param {string} id
   */
  function scrollToChange(id) {
    const line = document.getElementById(id);
    line?.closest("details")?.setAttribute("open", "");
    (line ?? document.getElementById(".history"))?.scrollIntoView();
  }

  // Printing

  function setUpPrinting() {
    /** @type {HTMLDetailsElement[]} */
    let openedForPrint = [];

    addEventListener("beforeprint", () => {
      openedForPrint = [...document.querySelectorAll("details")].filter((fold) => !fold.open);
      openFolds(openedForPrint);
    });
    addEventListener("afterprint", () => closeFolds(openedForPrint));
  }

  start();
})();
