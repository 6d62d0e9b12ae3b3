// Writes the YAML from the root down to a field that no sample sets.
import { createElement } from "../shared/dom.js";
import { once } from "../shared/once.js";
import { namesIn, pathOf } from "../shared/paths.js";
import { parsePlans } from "./composing.js";
import { ancestorsOf, childrenOf, fieldWithPath, headOf, nameLinkOf } from "./tree.js";
import { excerptOf } from "./yaml-lines.js";

/** @import { PagePlans } from "./composing.js" */
/** @import { Line } from "./yaml-lines.js" */

const CLASSES = { text: "hl-string", constant: "hl-constant", remark: "hl-comment" };

/** @type {() => PagePlans | null} A theme's own template may lack them. */
const pagePlans = once(() =>
  parsePlans(document.querySelector("script.plans")?.textContent ?? "null"),
);

/**
 * @param {HTMLElement} target
 * @returns {(Node | string)[] | null}
 */
export function createExcerpt(target) {
  const page = pagePlans();
  if (!page) return null;

  const marked = [...ancestorsOf(target), target].findLast((field) => field.dataset.channels);
  const [channel] = marked?.dataset.channels?.split(" ") ?? [];
  const usual = childrenOf(target).filter(
    (child) => !child.dataset.channels && !headOf(child).querySelector(".deprecated"),
  );
  const children = usual.flatMap(({ id }) => namesIn(id).slice(-1));

  const lines = excerptOf(page, namesIn(target.id), { channel, children });
  return lines.flatMap((line) => partsOf(line, target));
}

/**
 * @param {Line} line
 * @param {HTMLElement} target
 */
function partsOf({ lead, key, names, value, sort = "text" }, target) {
  /** @type {(Node | string)[]} */
  const parts = [lead];
  if (key)
    parts.push(
      createKey(key, names ? fieldWithPath(pathOf(names)) : null, target),
      value ? ": " : ":",
    );
  if (value) parts.push(createElement("span", { class: CLASSES[sort] }, value));
  return [...parts, "\n"];
}

/**
 * @param {string} key
 * @param {HTMLElement | null} field
 * @param {HTMLElement} target
 */
function createKey(key, field, target) {
  if (!field) return createElement("span", { class: "hl-tag" }, key);

  const className = field === target ? "hl-tag subject" : "hl-tag";
  return createElement("a", { href: nameLinkOf(field).href, class: className }, key);
}
