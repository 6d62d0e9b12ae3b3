// Makes tabs of the parts of each `.tab-set`. Tabs of one label are chosen together, on every page.
import { createElement, findElements } from "../shared/dom.js";
import { loadChoice, saveChoice } from "../shared/storage.js";

const TAB_CHOICES_KEY = "crdbook-tabs";
const MOST_TAB_CHOICES = 20;

/** @typedef {{ label: string, button: HTMLButtonElement, panel: HTMLElement }} Tab */

/** @type {Tab[][]} */
let tabSets = [];

export function setUpTabs() {
  tabSets = findElements(".tab-set").map(makeTabs);
  showRememberedTabs();
  showTabsAroundTarget();
  addEventListener("hashchange", showTabsAroundTarget);
}

/**
 * @param {Element} set
 * @param {number} setNumber
 * @returns {Tab[]}
 */
function makeTabs(set, setNumber) {
  const panels = findElements(":scope > .tab", set);
  const tabs = panels.map((panel, number) => makeTab(panel, `.tab.${setNumber}.${number}`));

  const buttons = tabs.map((tab) => tab.button);
  set.prepend(createElement("div", { class: "tab-list", role: "tablist" }, ...buttons));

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

  const attributes = { type: "button", id, role: "tab", "aria-controls": `${id}.panel` };
  const button = createElement("button", attributes, label);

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
  const choices = [chosen.label, ...earlier].slice(0, MOST_TAB_CHOICES);
  saveChoice(TAB_CHOICES_KEY, choices.join("\n"));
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
  return loadChoice(TAB_CHOICES_KEY)?.split("\n") ?? [];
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
