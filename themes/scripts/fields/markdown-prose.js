// Turns the HTML of descriptions and facts back into Markdown. Their text stays text.

const BLOCKS = "p, pre, ul, ol, dl, div, details, summary";

/**
 * Returns the paragraphs, lists and code blocks in these nodes, each as Markdown.
 * @param {Iterable<Node>} nodes
 * @returns {string[]}
 */
export function blocksOf(nodes) {
  const blocks = [];
  /** @type {Node[]} */
  let run = [];
  for (const node of nodes) {
    if (node instanceof Element && node.matches(BLOCKS)) {
      blocks.push(paragraph(run), ...blocksIn(node));
      run = [];
    } else {
      run.push(node);
    }
  }
  blocks.push(paragraph(run));
  return blocks.filter((block) => block !== "");
}

/**
 * @param {Iterable<Node>} nodes
 * @returns {string}
 */
export function inlinesOf(nodes) {
  return [...nodes].map(inline).join("");
}

/** @param {string} text */
export function code(text) {
  const ticks = ticksAround(text, 1);
  const space = text.includes("`") ? " " : "";
  return `${ticks}${space}${text.replaceAll("\n", " ")}${space}${ticks}`;
}

/**
 * An underscore inside a word, and an ampersand before a space, mean nothing in Markdown.
 * @param {string} text
 */
export function escape(text) {
  return text.replace(/[\\`*[\]<~]|\b_+|_+\b|&(?=\S)/g, (signs) => signs.replace(/./g, "\\$&"));
}

/**
 * @param {Element} block
 * @returns {string[]}
 */
function blocksIn(block) {
  switch (block.localName) {
    case "summary":
      return [];
    case "pre":
      return [fenced(block.textContent ?? "")];
    case "ul":
    case "ol":
      return [list(block)];
    case "dl":
      return [[...block.children].map(fact).join("\n")];
    default:
      return blocksOf(block.childNodes);
  }
}

/**
 * Its first sign must not start a heading, a quotation or a list.
 * @param {Node[]} nodes
 */
function paragraph(nodes) {
  const text = inlinesOf(nodes).trim();
  return text.replace(/^[#>+-]/, "\\$&").replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

/** @param {string} text */
function fenced(text) {
  const fence = ticksAround(text, 3);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

/** @param {Element} block */
function list(block) {
  const entries = /** @type {HTMLLIElement[]} */ ([...block.children]);
  const lines = entries.map((entry, place) => {
    const marker = block.localName === "ol" ? `${entry.value || place + 1}. ` : "- ";
    return item(marker, blocksOf(entry.childNodes));
  });
  return lines.join("\n");
}

/** @param {Element} pair It holds a `dt` and a `dd`. */
function fact(pair) {
  const [label, value] = pair.children;
  const [first = "", ...rest] = blocksOf(value.childNodes);
  const start = `${paragraph([...label.childNodes])}:`;
  // A code block or a list cannot go on in the line of its label.
  const startsBlock = value.firstElementChild?.matches("pre, ul, ol");
  // With a marker of their own, the facts do not join a list that ends the description.
  return item("* ", startsBlock ? [start, first, ...rest] : [`${start} ${first}`, ...rest]);
}

/**
 * @param {string} marker
 * @param {string[]} blocks
 */
function item(marker, blocks) {
  return marker + blocks.join("\n\n").replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`);
}

/**
 * @param {Node} node
 * @returns {string}
 */
function inline(node) {
  const text = node.textContent ?? "";
  if (!(node instanceof Element)) return escape(text.replace(/\s+/g, " "));
  if (node.matches("code")) return code(text);
  if (node.matches("b, strong")) return `**${inlinesOf(node.childNodes)}**`;

  const label = inlinesOf(node.childNodes);
  // A link to a field of this page has that field's name as its text, which says enough.
  const leadsElsewhere = node instanceof HTMLAnchorElement && !node.matches("[href^='#']");
  if (!leadsElsewhere) return label;
  return text === node.href ? `<${node.href}>` : `[${label}](<${node.href}>)`;
}

/**
 * @param {string} text
 * @param {number} least
 */
function ticksAround(text, least) {
  const runs = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}
