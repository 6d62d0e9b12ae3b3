// Draws Mermaid diagrams with the project's own copy of the script, which only their pages load.
//
// No Rust crate would do: of 39 real diagrams, mermaid-rs-renderer 0.3.1 refused three and drew
// nodes that others do not have, and merman is an alpha of about 35 MB of source.
import { PREFERS_DARK, currentScheme } from "../shared/scheme.js";

/**
 * @typedef {object} Mermaid
 * @property {(settings: object) => void} initialize
 * @property {(id: string, source: string) => Promise<{ svg: string }>} render
 */

/** A diagram that is still too wide at this scale scrolls, so that its words stay readable. */
const LEAST_SCALE = 0.6;

export function setUpDiagrams() {
  const address = document.querySelector("script[data-mermaid]")?.getAttribute("data-mermaid");
  const blocks = [...document.querySelectorAll("pre > code.language-mermaid")];
  if (!address || blocks.length === 0) return;

  const script = document.createElement("script");
  script.src = address;
  script.addEventListener("load", () => keepDrawn(blocks));
  document.head.append(script);
}

/**
 * A drawing has its colours built in, so each change of scheme needs a new one.
 * @param {Element[]} blocks
 */
function keepDrawn(blocks) {
  const diagrams = blocks.map((code) => ({ code, figure: document.createElement("div") }));
  let count = 0;
  let queue = Promise.resolve();

  async function drawAll() {
    /** @type {Mermaid} */
    const mermaid = Reflect.get(window, "mermaid");
    mermaid.initialize({
      startOnLoad: false,
      suppressErrorRendering: true,
      theme: currentScheme() === "dark" ? "dark" : "default",
    });
    for (const { code, figure } of diagrams) {
      try {
        const { svg } = await mermaid.render(`crdbook-diagram-${count++}`, code.textContent ?? "");
        show(svg, figure, code);
      } catch (error) {
        // The reader still has its source.
        console.warn(error);
      }
    }
  }

  const redraw = () => {
    queue = queue.then(drawAll);
  };
  redraw();
  matchMedia(PREFERS_DARK).addEventListener("change", redraw);
  new MutationObserver(redraw).observe(document.documentElement, {
    attributeFilter: ["data-scheme"],
  });
}

/**
 * @param {string} svg
 * @param {HTMLElement} figure
 * @param {Element} code
 */
function show(svg, figure, code) {
  figure.className = "diagram";
  figure.tabIndex = 0;
  figure.innerHTML = svg;
  const drawing = figure.querySelector("svg");
  drawing?.style.setProperty("min-width", `${drawing.viewBox.baseVal.width * LEAST_SCALE}px`);
  const block = code.closest(".copyable") ?? code.parentElement;
  if (block?.isConnected) block.replaceWith(figure);
}
