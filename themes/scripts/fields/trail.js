// The trail, which names the path that the reader is in.
import { createElement } from "../shared/dom.js";
import { onCurrentField } from "./current.js";
import { ancestorsOf, kindLink, nameLinkOf, trail } from "./tree.js";

export function setUpTrail() {
  onCurrentField((field) => {
    const steps = field ? [...ancestorsOf(field), field] : [];
    trail().replaceChildren(kindLink(), ...steps.map(createTrailLink));
  });
}

/** @param {Element} field */
function createTrailLink(field) {
  const { href, text } = nameLinkOf(field);
  return createElement("a", { href }, text);
}
