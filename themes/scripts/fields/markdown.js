// Writes one field as Markdown, for a reader to paste into a chat or an issue.
import { findElement } from "../shared/dom.js";
import { blocksOf, code, escape, inlinesOf } from "./markdown-prose.js";
import {
  ancestorsOf,
  bodyOf,
  childrenOf,
  fieldWithPath,
  headOf,
  kindLink,
  nameLinkOf,
} from "./tree.js";

/**
 * It has the field and those right below it. Of deeper ones it has just the names.
 * @param {HTMLElement} field
 */
export function fieldAsMarkdown(field) {
  const apiVersion = fieldWithPath("apiVersion")?.querySelector("code")?.textContent;
  const kind =
    escape(kindLink().textContent ?? "") + (apiVersion ? ` (${escape(apiVersion)})` : "");

  const blocks = [`## ${code(field.id)} in ${kind}`, `<${nameLinkOf(field).href}>`];
  blocks.push(...wayTo(field), ...describe(field));
  for (const child of childrenOf(field)) {
    blocks.push(`### ${code(child.id)}`, ...describe(child), ...namesBelow(child));
  }
  return blocks.join("\n\n") + "\n";
}

/** @param {HTMLElement} field */
function describe(field) {
  const marks = [...headOf(field).children].filter((part) => !part.matches(".name, .tools"));
  const [type, ...others] = marks;
  const head = [code(type.textContent ?? ""), ...others.map((mark) => inlinesOf(mark.childNodes))];

  // A narrow window shows the usage inside the field.
  const body = bodyOf(field).filter((part) => !part.matches(".usage"));
  return [head.join(", "), ...blocksOf(body)];
}

/**
 * A path does not show which of its fields are lists or maps.
 * @param {HTMLElement} field
 */
function wayTo(field) {
  const steps = ancestorsOf(field).map((above) => {
    const type = findElement(".type", headOf(above)).textContent ?? "";
    return `${code(nameLinkOf(above).text)} (${escape(type)})`;
  });
  return steps.length > 0 ? [`Inside ${steps.join(", ")}`] : [];
}

/** @param {HTMLElement} field */
function namesBelow(field) {
  const names = childrenOf(field).map((child) => {
    const mark = headOf(child).querySelector(".required");
    return code(nameLinkOf(child).text) + (mark ? ` (${mark.textContent})` : "");
  });
  return names.length > 0 ? [`Its fields: ${names.join(", ")}`] : [];
}
