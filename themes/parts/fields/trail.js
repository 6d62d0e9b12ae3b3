// The trail, which names the path that the reader is in.
/* global trail, kindLink, nameLinkOf, ancestorsOf, createElement, onCurrentField */
/* exported setUpTrail */

function setUpTrail() {
  onCurrentField((field) => {
    const steps = field ? [...ancestorsOf(field), field] : [];
    trail.replaceChildren(kindLink, ...steps.map(createTrailLink));
  });
}

/** @param {Element} field */
function createTrailLink(field) {
  const { href, text } = nameLinkOf(field);
  return createElement("a", { href, text });
}
