// Writes the YAML from the root down to a field that no sample sets.
import { createElement } from "../shared/dom.js";
import { ancestorsOf, bodyOf, childrenOf, headOf, nameLinkOf } from "./tree.js";

const MOST_OPTIONAL_FIELDS = 8;
/** The lists and maps in a type such as "list of map of string". */
const CONTAINER = /\b(list|map) of /g;
/** A key or a string that any reader of YAML takes for text without quotes. */
const PLAIN_TEXT = /^(?!(y|n|yes|no|on|off|true|false|null)$)[a-z_][\w./-]*$/i;

/**
 * The required fields on the way are there too, with placeholders for their values.
 * @param {HTMLElement} target
 */
export function createSkeleton(target) {
  const code = document.createDocumentFragment();
  const way = [...ancestorsOf(target), target];
  const shown = childrenOf(null).filter((field) => way.includes(field) || isStandard(field));

  for (const field of shown) {
    writeField(field, "", way, code);
  }
  return code;
}

/** @param {HTMLElement} field */
function isStandard(field) {
  return ["apiVersion", "kind", "metadata"].includes(field.id);
}

/**
 * @param {HTMLElement} field
 * @param {string} lead The indentation, with the dashes of any items that start on this line.
 * @param {HTMLElement[]} way
 * @param {DocumentFragment} code
 */
function writeField(field, lead, way, code) {
  const { href, text: name } = nameLinkOf(field);
  const className = field === way.at(-1) ? "hl-tag subject" : "hl-tag";
  code.append(lead, createElement("a", { href, class: className }, asYaml(name)), ":");

  if (field.id === "metadata" && !way.includes(field)) {
    code.append("\n  ", createElement("span", { class: "hl-tag" }, "name"), ": ");
    code.append(createPlaceholder("<name>"), "\n");
    return;
  }

  const indent = " ".repeat(lead.length);
  const inner = writeContainers(field, indent, code);
  const children = childrenToShow(field, way);
  if (children.length === 0) {
    code.append(inner.isNewLine ? `\n${inner.lead}` : " ", createValue(field, way), "\n");
    return;
  }

  code.append("\n");
  const firstLead = inner.isNewLine ? inner.lead : `${inner.lead}  `;
  for (const [position, child] of children.entries()) {
    writeField(child, position === 0 ? firstLead : " ".repeat(firstLead.length), way, code);
  }

  // The rows do not tell which fields of a choice go together, so the reader is told of the others.
  const others = childrenOf(field).filter((child) => isChoice(child) && !children.includes(child));
  if (others.length > 0) {
    const names = others.map((child) => asYaml(nameLinkOf(child).text)).join(", ");
    const remark = createPlaceholder(`# The choice is also about: ${names}`);
    code.append(" ".repeat(firstLead.length), remark, "\n");
  }
}

/** @param {HTMLElement} field */
function isChoice(field) {
  return headOf(field).querySelector(".choice") !== null;
}

/**
 * Writes a key for each map around the field's value. The dashes of lists go into the lead.
 * @param {HTMLElement} field
 * @param {string} indent That of the field's own key.
 * @param {DocumentFragment} code
 * @returns {{ lead: string, isNewLine: boolean }} Whether the value needs a new line with that lead.
 */
function writeContainers(field, indent, code) {
  let lead = indent;
  let isNewLine = false;
  for (const [, container] of typeOf(field).matchAll(CONTAINER)) {
    if (container === "list") {
      lead += "- ";
      isNewLine = true;
    } else {
      const keyLead = isNewLine ? lead : `${lead}  `;
      code.append(`\n${keyLead}`, createPlaceholder("<key>"), ":");
      lead = " ".repeat(keyLead.length);
      isNewLine = false;
    }
  }
  return { lead, isNewLine };
}

/**
 * The next field on the way, and those that are required. Of a choice, one is shown.
 * @param {HTMLElement} field
 * @param {HTMLElement[]} way
 */
function childrenToShow(field, way) {
  const children = childrenOf(field);
  const choices = children.filter(isChoice);
  const choice = choices.find((child) => way.includes(child)) ?? choices[0];

  const needed = children.filter(
    (child) =>
      way.includes(child) ||
      child === choice ||
      headOf(child).querySelector(".required:not(.choice)"),
  );
  if (needed.length > 0 || field !== way.at(-1)) return needed;

  // A bare `{}` would say nothing about the field that the reader is at.
  const current = children.filter((child) => !headOf(child).querySelector(".deprecated"));
  return current.slice(0, MOST_OPTIONAL_FIELDS);
}

/** @param {HTMLElement} field */
function typeOf(field) {
  return headOf(field).querySelector(".type")?.textContent ?? "";
}

/**
 * The field's one value, a value that its row names, or else its type as a placeholder.
 * @param {HTMLElement} field
 * @param {HTMLElement[]} way
 */
function createValue(field, way) {
  if (isStandard(field)) {
    const value = field.querySelector("code")?.textContent ?? "";
    return createElement("span", { class: "hl-string" }, value);
  }

  const type = typeOf(field);
  const isContainer = type.search(CONTAINER) >= 0;
  const preset = isContainer ? null : headOf(field).querySelector(".default code");
  const allowed = bodyOf(field).flatMap((part) => [...part.querySelectorAll(".allowed code")]);
  const json = (allowed.find((value) => namesTheWay(value, way)) ?? preset ?? allowed[0])
    ?.textContent;
  if (json) {
    const isText = json.startsWith('"');
    const text = isText ? asYaml(JSON.parse(json)) : json;
    return createElement("span", { class: isText ? "hl-string" : "hl-constant" }, text);
  }

  // "list of Hostname (string)" holds strings.
  const innermost = type.split("(").at(-1)?.replaceAll(")", "").replace(CONTAINER, "") ?? "";
  const isObject = childrenOf(field).length > 0 || innermost.endsWith("object");
  return createPlaceholder(isObject ? "{}" : `<${innermost}>`);
}

/**
 * In a union, `type: RequestMirror` goes with the field `requestMirror`.
 * @param {Element} value
 * @param {HTMLElement[]} way
 */
function namesTheWay(value, way) {
  const json = value.textContent?.toLowerCase();
  return way.some((field) => json === JSON.stringify(nameLinkOf(field).text.toLowerCase()));
}

/** @param {string} text */
function createPlaceholder(text) {
  return createElement("span", { class: "hl-comment" }, text);
}

/** @param {string} text */
function asYaml(text) {
  return PLAIN_TEXT.test(text) ? text : JSON.stringify(text);
}
