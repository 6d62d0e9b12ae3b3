"use strict";
(() => {
// Makes tabs of the parts of each `.tab-set`. Tabs of one label are chosen together, on every page.

const TAB_CHOICES_KEY = "crdbook-tabs";
const MOST_TAB_CHOICES = 20;

/** @typedef {{ label: string, button: HTMLButtonElement, panel: HTMLElement }} Tab */

const tabSets = [...document.querySelectorAll(".tab-set")].map(makeTabs);

/**
 * @param {Element} set
 * @param {number} setNumber
 * @returns {Tab[]}
 */
function makeTabs(set, setNumber) {
  const panels = /** @type {HTMLElement[]} */ ([...set.querySelectorAll(":scope > .tab")]);
  const tabs = panels.map((panel, number) => makeTab(panel, `.tab.${setNumber}.${number}`));

  const list = document.createElement("div");
  list.className = "tab-list";
  list.setAttribute("role", "tablist");
  list.append(...tabs.map((tab) => tab.button));
  set.prepend(list);

  for (const tab of tabs) {
    tab.button.addEventListener("click", () => chooseTab(tab, tabs));
    tab.button.addEventListener("keydown", (event) => moveAmongTabs(event, tab, tabs));
    // The browser is about to show a search result or a link's target in this panel.
    tab.panel.addEventListener("beforematch", () => showTab(tab, tabs));
  }
  return tabs;
}

/**
 * @param {HTMLElement} panel
 * @param {string} id
 * @returns {Tab}
 */
function makeTab(panel, id) {
  const heading = panel.querySelector(":scope > .tab-label");
  const label = heading?.textContent?.trim() ?? "";
  heading?.setAttribute("hidden", "");

  const button = document.createElement("button");
  button.type = "button";
  button.id = id;
  button.textContent = label;
  button.setAttribute("role", "tab");
  button.setAttribute("aria-controls", `${id}.panel`);

  panel.id = `${id}.panel`;
  panel.setAttribute("role", "tabpanel");
  panel.setAttribute("aria-labelledby", id);
  return { label, button, panel };
}

/**
 * @param {Tab} shown
 * @param {Tab[]} tabs
 */
function showTab(shown, tabs) {
  for (const { button, panel } of tabs) {
    const isShown = panel === shown.panel;
    button.setAttribute("aria-selected", String(isShown));
    button.tabIndex = isShown ? 0 : -1;
    if (isShown) {
      panel.removeAttribute("hidden");
    } else {
      panel.setAttribute("hidden", "until-found");
    }
  }
}

/**
 * @param {Tab} chosen
 * @param {Tab[]} ownSet
 */
function chooseTab(chosen, ownSet) {
  const topBefore = chosen.button.getBoundingClientRect().top;
  for (const tabs of tabSets) {
    const same = tabs === ownSet ? chosen : tabs.find((tab) => tab.label === chosen.label);
    if (same) showTab(same, tabs);
  }
  // Tabs further up may have changed their height.
  scrollBy(0, chosen.button.getBoundingClientRect().top - topBefore);

  const earlier = tabChoices().filter((label) => label !== chosen.label);
  try {
    const choices = [chosen.label, ...earlier].slice(0, MOST_TAB_CHOICES);
    localStorage.setItem(TAB_CHOICES_KEY, choices.join("\n"));
  } catch {
    // Storage is off, so the choice holds for this page only.
  }
}

/**
 * @param {KeyboardEvent} event
 * @param {Tab} from
 * @param {Tab[]} tabs
 */
function moveAmongTabs(event, from, tabs) {
  const own = tabs.indexOf(from);
  const place = { ArrowLeft: own - 1, ArrowRight: own + 1, Home: 0, End: -1 }[event.key];
  if (place === undefined || event.altKey || event.ctrlKey || event.metaKey) return;

  event.preventDefault();
  const next = tabs[(place + tabs.length) % tabs.length];
  chooseTab(next, tabs);
  next.button.focus();
}

/** @returns {string[]} The labels that the reader has chosen, with the latest first. */
function tabChoices() {
  try {
    return localStorage.getItem(TAB_CHOICES_KEY)?.split("\n") ?? [];
  } catch {
    return [];
  }
}

function showRememberedTabs() {
  const choices = tabChoices();
  for (const tabs of tabSets.filter((tabs) => tabs.length > 0)) {
    const remembered = choices.flatMap((label) => tabs.filter((tab) => tab.label === label));
    showTab(remembered[0] ?? tabs[0], tabs);
  }
}

/** Hiding the other tabs has moved the target, so this goes to it again. */
function showTabsAroundTarget() {
  const target =
    document.querySelector(":target") ?? document.getElementById(location.hash.slice(1));
  if (!target?.closest(".prose") || tabSets.length === 0) return;

  for (const tabs of tabSets) {
    const holder = tabs.find((tab) => tab.panel.contains(target));
    if (holder) showTab(holder, tabs);
  }
  target.scrollIntoView();
}

showRememberedTabs();
showTabsAroundTarget();
addEventListener("hashchange", showTabsAroundTarget);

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

// Marks the section that is being read in "On this page".

/** A heading counts as reached when it is this near to the window's top. */
const REACHED_PX = 110;

const contentsFold = /** @type {HTMLDetailsElement | null} */ (
  document.querySelector(".contents details")
);

const listedSections = [...(contentsFold?.querySelectorAll("a") ?? [])].flatMap((link) => {
  const heading = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
  return heading ? [{ link, heading }] : [];
});

function sectionBeingRead() {
  // The last sections may be too short ever to reach the top.
  const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  if (isAtEnd) {
    const target = listedSections.find(({ heading }) => heading.matches(":target"));
    const isInView = target && target.heading.getBoundingClientRect().top >= 0;
    return isInView ? target : listedSections.at(-1);
  }
  return listedSections.findLast(
    ({ heading }) => heading.getBoundingClientRect().top <= REACHED_PX,
  );
}

function markSectionBeingRead() {
  const marked = contentsFold?.querySelector("[aria-current]");
  const link = sectionBeingRead()?.link;
  if (link === marked) return;

  marked?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "location");
  if (link && contentsFold) {
    contentsFold.scrollTop = link.offsetTop - contentsFold.clientHeight / 2;
  }
}

/** Beside the text, the style sheet shows the list. This tells screen readers so too. */
function openContentsIfBeside() {
  if (contentsFold && getComputedStyle(contentsFold).position === "sticky")
    contentsFold.open = true;
}

if (contentsFold) {
  openContentsIfBeside();
  markSectionBeingRead();
  addEventListener("resize", openContentsIfBeside);
  addEventListener("scroll", markSectionBeingRead, { passive: true });
  addEventListener("hashchange", markSectionBeingRead);
}

// Lets the keyboard scroll a table that is wider than the page.

const tableSizes = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth) {
      target.setAttribute("tabindex", "0");
    } else {
      target.removeAttribute("tabindex");
    }
  }
});

for (const table of document.querySelectorAll(".prose table")) {
  tableSizes.observe(table);
}
})();
