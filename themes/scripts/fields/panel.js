// The panel beside the fields. It shows the current field in use, or a whole manifest.
import { createElement, findElement, targetOf } from "../shared/dom.js";
import { once } from "../shared/once.js";
import { remember } from "../shared/visits.js";
import { chooseField, currentField, onCurrentField } from "./current.js";
import { createExcerpt } from "./excerpt.js";
import { headOf } from "./tree.js";

const SHORTEST_BROKEN_VALUE = 20;

const panelParts = once(() => ({
  panel: findElement(".manifests"),
  usage: findElement(".usage"),
  samples: findElement(".samples"),
  usageTab: /** @type {HTMLButtonElement} */ (findElement(".show-usage")),
  samplesTab: findElement(".show-samples"),
}));

/** Whether the reader has turned to the whole manifests. Scrolling must not take those away. */
let prefersSamples = false;

/** A theme may leave it out. */
export function hasUsagePanel() {
  return document.querySelector(".show-usage") !== null;
}

export function setUpPanel() {
  if (!hasUsagePanel()) return;

  const { samples, usageTab, samplesTab } = panelParts();
  usageTab.addEventListener("click", () => choosePane({ wantsSamples: false }));
  samplesTab.addEventListener("click", () => choosePane({ wantsSamples: true }));
  samples.addEventListener("click", (event) => {
    if (targetOf(event, "pre a")) prefersSamples = true;
  });
  usageTab.parentElement?.removeAttribute("hidden");

  prefersSamples = remember("pane", () => prefersSamples) ?? false;
  allowBreaks(samples);
  setUpChooser();
  addEventListener("resize", updatePanel);
  onCurrentField(updatePanel);
  updatePanel();
}

function setUpChooser() {
  const { samples } = panelParts();
  const chooser = samples.querySelector("select");
  if (!chooser) return;

  const showChosen = () => {
    for (const [position, sample] of samples.querySelectorAll("figure").entries()) {
      sample.hidden = position !== chooser.selectedIndex;
    }
  };
  chooser.addEventListener("change", showChosen);
  chooser.hidden = false;
  showChosen();
}

/** @param {{ wantsSamples: boolean }} choice */
function choosePane({ wantsSamples }) {
  prefersSamples = wantsSamples;
  updatePanel();
}

function updatePanel() {
  const { panel, usage, samples, usageTab, samplesTab } = panelParts();
  // On a narrow screen the panel is above the fields, where a change would shift them.
  const isBeside = getComputedStyle(usageTab.parentElement ?? panel).display !== "none";
  if (!isBeside) {
    // The window may have been wider, and there is no tab now that would bring the manifests back.
    samples.hidden = false;
    if (usage.parentElement === panel) usage.hidden = true;
    return;
  }

  const field = prefersSamples ? null : currentField;
  if (field) fillUsage(field);
  samples.before(usage);
  usage.hidden = !field;
  samples.hidden = Boolean(field);

  usageTab.disabled = !currentField;
  usageTab.ariaPressed = String(Boolean(field));
  samplesTab.ariaPressed = String(!field);
}

/** @param {HTMLElement} field */
function fillUsage(field) {
  const { panel, usage } = panelParts();
  const caption = usage.querySelector("figcaption");
  const code = usage.querySelector("code");

  const templates = [...panel.querySelectorAll("template")];
  const template = templates.find(({ dataset }) => dataset.field === field.id);
  if (template) {
    const [source, yaml] = document.importNode(template.content, true).children;
    caption?.replaceChildren(...source.childNodes);
    code?.replaceChildren(...yaml.childNodes);
  } else {
    const excerpt = createExcerpt(field);
    caption?.replaceChildren(
      excerpt ? "Where it goes, from the schema" : "No sample sets this field.",
    );
    code?.replaceChildren(...(excerpt ?? []));
  }

  allowBreaks(usage);

  // In a long excerpt, the field may be far down.
  const block = usage.querySelector("pre");
  const subject = usage.querySelector(".subject");
  if (block && subject instanceof HTMLElement) {
    requestAnimationFrame(() => block.scrollTo(0, subject.offsetTop - block.clientHeight / 2));
  }
}

/**
 * Lets a long value, such as an `apiVersion` or a URL, go on in the next line after a dot or a slash.
 * @param {Element} holder
 */
function allowBreaks(holder) {
  for (const value of holder.querySelectorAll("pre .hl-string")) {
    const text = value.textContent ?? "";
    if (text.length < SHORTEST_BROKEN_VALUE || value.childElementCount > 0) continue;

    const parts = text.split(/(?<=[./])/);
    value.replaceChildren(...parts.flatMap((part) => [part, createElement("wbr", {})]));
  }
}

/**
 * Shows the usage within the field, for screens that have no room beside it.
 * @param {HTMLElement} field
 */
export function toggleUsageBelow(field) {
  const { usage, samples } = panelParts();
  const isThere = usage.parentElement === field;
  if (isThere) {
    samples.before(usage);
  } else {
    fillUsage(field);
    headOf(field).after(usage);
  }
  usage.hidden = isThere;
  chooseField(field);
}
