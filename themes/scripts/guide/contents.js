// Marks the section that is being read in "On this page".

/** A heading counts as reached when it is this near to the window's top. */
const REACHED_PX = 110;

/** @typedef {{ link: HTMLAnchorElement, heading: HTMLElement }} Section */

export function setUpContents() {
  const fold = document.querySelector(".contents details");
  if (!(fold instanceof HTMLDetailsElement)) return;

  const sections = sectionsListedIn(fold);
  openIfBeside(fold);
  markSectionBeingRead(fold, sections);

  addEventListener("resize", () => openIfBeside(fold));
  addEventListener("scroll", () => markSectionBeingRead(fold, sections), { passive: true });
  addEventListener("hashchange", () => markSectionBeingRead(fold, sections));
}

/**
 * @param {HTMLElement} fold
 * @returns {Section[]}
 */
function sectionsListedIn(fold) {
  return [...fold.querySelectorAll("a")].flatMap((link) => {
    const heading = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
    return heading ? [{ link, heading }] : [];
  });
}

/** @param {Section[]} sections */
function sectionBeingRead(sections) {
  // The last sections may be too short ever to reach the top.
  const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  if (isAtEnd) {
    const target = sections.find(({ heading }) => heading.matches(":target"));
    const isInView = target && target.heading.getBoundingClientRect().top >= 0;
    return isInView ? target : sections.at(-1);
  }
  return sections.findLast(({ heading }) => heading.getBoundingClientRect().top <= REACHED_PX);
}

/**
 * @param {HTMLElement} fold
 * @param {Section[]} sections
 */
function markSectionBeingRead(fold, sections) {
  const marked = fold.querySelector("[aria-current]");
  const link = sectionBeingRead(sections)?.link;
  if (link === marked) return;

  marked?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "location");
  if (link) {
    fold.scrollTop = link.offsetTop - fold.clientHeight / 2;
  }
}

/**
 * Beside the text, the style sheet shows the list. This tells screen readers so too.
 * @param {HTMLDetailsElement} fold
 */
function openIfBeside(fold) {
  if (getComputedStyle(fold).position === "sticky") fold.open = true;
}
