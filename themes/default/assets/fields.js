// The fields of a kind's page: links to them, folding, filters, and the path that the reader is in.
"use strict";
/* global crdbookCopy */

(() => {
  const tree = /** @type {HTMLElement | null} */ (document.querySelector(".tree"));
  const toolbar = document.querySelector(".toolbar");
  if (!tree || !toolbar) return;
  const fields = [.../** @type {NodeListOf<HTMLElement>} */ (tree.querySelectorAll(".field"))];
  const folds = [...tree.querySelectorAll("details")];
  const filter = /** @type {HTMLInputElement} */ (toolbar.querySelector(".filter"));
  const requiredOnly = /** @type {HTMLInputElement} */ (toolbar.querySelector(".required-only"));
  const trail = /** @type {HTMLElement} */ (toolbar.querySelector(".trail"));
  const tally = /** @type {HTMLElement} */ (toolbar.querySelector(".tally"));

  /** @param {Element} field */
  const parentOf = (field) =>
    /** @type {HTMLElement | null} */ (field.parentElement?.closest(".field") ?? null);
  /** @param {Element} field */
  const nameOf = (field) =>
    /** @type {HTMLAnchorElement} */ (field.firstElementChild?.firstElementChild);
  /** @param {Element} field */
  const foldOf = (field) =>
    field.lastElementChild instanceof HTMLDetailsElement ? field.lastElementChild : null;

  /**
   * The field and those above it, outermost first.
   * @param {HTMLElement | null} field
   * @returns {HTMLElement[]}
   */
  const lineage = (field) => (field ? [...lineage(parentOf(field)), field] : []);

  // Filters

  /** @type {Map<HTMLDetailsElement, boolean> | null} Which folds were open before a filter opened them. */
  let unfiltered = null;
  /** @type {string[] | undefined} What each field says of itself, in lower case. */
  let ownTexts;

  /** @param {HTMLElement} field */
  function ownText(field) {
    const parts = [
      nameOf(field),
      ...[...field.children].slice(1).filter((part) => part !== foldOf(field)),
    ];
    return parts
      .map((part) => part.textContent)
      .join(" ")
      .toLowerCase();
  }

  /** @param {HTMLElement} field */
  const isRequired = (field) => Boolean(field.firstElementChild?.querySelector(".required"));

  /**
   * Whether every manifest with a `spec` must set the field.
   * @param {HTMLElement} field
   */
  const isAlwaysRequired = (field) =>
    lineage(field).every((row) => isRequired(row) || row.id === "spec");

  /**
   * Words may be found further up the path, but one of them must be about this very field.
   * @param {HTMLElement} field
   * @param {string} text
   * @param {string[]} words
   */
  function hasWords(field, text, words) {
    const path = `${trail.children[0].textContent}.${field.id}`.toLowerCase();
    const above = path.slice(0, -nameOf(field).text.length - 1);
    const isOwn = words.some(
      (word) => text.includes(word) || (path.includes(word) && !above.includes(word)),
    );
    return isOwn && words.every((word) => text.includes(word) || path.includes(word));
  }

  function applyFilters() {
    const words = filter.value
      .toLowerCase()
      .replace(/\[\d*\]/g, "")
      .split(/\s+/)
      .filter(Boolean);
    const isActive = words.length > 0 || requiredOnly.checked;
    const texts = (ownTexts ??= fields.map(ownText));
    /** @type {(field: HTMLElement, index: number) => boolean} */
    const fits = (field, index) =>
      words.length > 0
        ? hasWords(field, texts[index], words) && (!requiredOnly.checked || isRequired(field))
        : isAlwaysRequired(field);
    const matches = new Set(isActive ? fields.filter(fits) : fields);
    const above = new Set(
      isActive ? [...matches].flatMap((field) => lineage(parentOf(field))) : [],
    );

    const before = (unfiltered ??= new Map(folds.map((fold) => [fold, fold.open])));
    /** @type {Set<HTMLElement | null>} Matches whose own fields the reader can still unfold. */
    const whole = new Set();
    for (const field of fields) {
      const isInWhole = whole.has(parentOf(field));
      if (isInWhole || (!requiredOnly.checked && matches.has(field) && !above.has(field)))
        whole.add(field);
      field.hidden = !matches.has(field) && !above.has(field) && !isInWhole;
      field.classList.toggle("context", above.has(field) && !matches.has(field));
      const fold = foldOf(field);
      if (!fold) continue;
      fold.open = isActive ? above.has(field) : (before.get(fold) ?? false);
      fold.hidden = !above.has(field) && !whole.has(field);
      fold.classList.toggle("sifted", above.has(field));
    }
    if (!isActive) unfiltered = null;
    tally.textContent = isActive
      ? `${matches.size.toLocaleString("en")} of ${fields.length.toLocaleString("en")} fields`
      : "";
    document.querySelector(".no-match")?.toggleAttribute("hidden", matches.size > 0);
    showTrail();
  }

  /** Keeps the start of the results in view, however short the page has become. */
  function filterFromTop() {
    applyFilters();
    const gap =
      (tree?.getBoundingClientRect().top ?? 0) - (toolbar?.getBoundingClientRect().bottom ?? 0);
    if (gap < -1) scrollBy(0, gap);
  }

  filter.addEventListener("input", filterFromTop);
  requiredOnly.addEventListener("change", filterFromTop);

  // Folding

  /**
   * @param {Iterable<HTMLDetailsElement>} some
   * @param {boolean} open
   */
  function setOpen(some, open) {
    for (const fold of some) fold.open = open;
    showTrail();
  }

  toolbar.querySelector(".expand-all")?.addEventListener("click", () => setOpen(folds, true));
  toolbar.querySelector(".fold-all")?.addEventListener("click", () => setOpen(folds, false));

  // One set of buttons follows the pointer and the focus, so that thousands of rows need none of their own.

  const tools = Object.assign(document.createElement("span"), { className: "tools" });
  /** @type {HTMLElement} */
  let active = fields[0];

  /**
   * @param {string} label
   * @param {(button: HTMLElement) => void} act
   */
  function addTool(label, act) {
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      textContent: label,
    });
    button.addEventListener("click", () => act(button));
    tools.append(button);
    return button;
  }

  const hasClosedFold = () => active.querySelector("details:not([open])") !== null;
  const subtree = addTool("", () => {
    setOpen(active.querySelectorAll("details"), hasClosedFold());
    labelSubtreeButton();
  });
  addTool("Copy path", (button) => crdbookCopy(button, active.id));
  addTool("Copy link", (button) => crdbookCopy(button, nameOf(active).href));

  function labelSubtreeButton() {
    subtree.hidden = !foldOf(active);
    subtree.textContent = hasClosedFold() ? "Expand all" : "Fold all";
  }

  /** @param {Event} event */
  function moveTools(event) {
    const field = event.target instanceof Element ? event.target.closest(".field") : null;
    if (!(field instanceof HTMLElement) || field.firstElementChild === tools.parentElement) return;
    // On a touch screen, moving them could shift the page under a finger, so there they follow only a name's focus.
    if (
      event instanceof PointerEvent ? event.pointerType !== "mouse" : event.target !== nameOf(field)
    )
      return;
    active = field;
    field.firstElementChild?.append(tools);
    labelSubtreeButton();
  }

  tree.addEventListener("pointermove", moveTools);
  tree.addEventListener("focusin", moveTools);
  tree.addEventListener("toggle", () => requestAnimationFrame(labelSubtreeButton), true);

  // The path that the reader is in

  function showTrail() {
    const line = (toolbar?.getBoundingClientRect().bottom ?? 0) + 16;
    /** @type {HTMLElement[]} */
    const path = [];
    for (let holder = /** @type {Element | null} */ (tree); holder;) {
      const rows = /** @type {HTMLElement[]} */ ([
        ...holder.querySelectorAll(":scope > .field:not([hidden])"),
      ]);
      const row = rows.findLast((field) => field.getBoundingClientRect().top <= line);
      if (!row) break;
      path.push(row);
      holder = foldOf(row)?.open ? foldOf(row) : null;
    }
    const last = path.at(-1)?.id ?? "";
    if (trail.dataset.path === last) return;
    trail.dataset.path = last;
    const links = path
      .map(nameOf)
      .map(({ href, text }) => Object.assign(document.createElement("a"), { href, text }));
    trail.replaceChildren(trail.children[0], ...links);
  }

  addEventListener("scroll", () => requestAnimationFrame(showTrail), { passive: true });

  // Links to a field

  /** The field that the address names or, where this version lacks it, the nearest one above. */
  function addressedField() {
    let path = location.hash.slice(1);
    try {
      path = decodeURIComponent(path);
    } catch {
      // Not percent-encoded after all.
    }
    const named = fields.filter(({ id }) => path === id || path.startsWith(`${id}.`)).at(-1);
    return { field: named ?? null, isExact: named?.id === path, path };
  }

  /** @param {boolean} scroll */
  function reveal(scroll) {
    const { field, isExact, path } = addressedField();
    for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (
      document.querySelectorAll("a.keeps-field")
    )) {
      link.hash = path.startsWith(".") ? "" : location.hash;
    }
    tree?.querySelector(".nearest")?.classList.remove("nearest");
    if (!unfiltered)
      tally.textContent = field && !isExact ? "Not in this version: showing its parent" : "";
    if (!field) return;
    if (field.closest("[hidden]")) {
      filter.value = "";
      requiredOnly.checked = false;
      applyFilters();
    }
    field.classList.toggle("nearest", !isExact);
    if (scroll) {
      setOpen(
        lineage(field).flatMap((row) => foldOf(row) ?? []),
        true,
      );
      field.scrollIntoView();
    }
    showTrail();
  }

  addEventListener("hashchange", () => reveal(true));
  // After a reload or a step back, the browser restores the reader's own position.
  const arrival = /** @type {PerformanceNavigationTiming | undefined} */ (
    performance.getEntriesByType("navigation")[0]
  );
  reveal(!arrival || arrival.type === "navigate");

  // Printing

  /** @type {HTMLDetailsElement[]} */
  let openedForPrint = [];
  addEventListener("beforeprint", () => {
    openedForPrint = [...document.querySelectorAll("details")].filter((fold) => !fold.open);
    setOpen(openedForPrint, true);
  });
  addEventListener("afterprint", () => setOpen(openedForPrint, false));
})();
