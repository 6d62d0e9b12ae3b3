// Marks the section that is being read in "On this page".

/** A heading counts as reached when it is this near to the window's top. */
const REACHED_PX = 110;

const contentsFold = /** @type {HTMLDetailsElement | null} */ (
  document.querySelector(".contents details")
);

const listedSections = [...(contentsFold?.querySelectorAll("a") ?? [])].flatMap((link) => {
  const heading = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
  return heading ? [{ link, heading }] : [];
});

function sectionBeingRead() {
  // The last sections may be too short ever to reach the top.
  const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  if (isAtEnd) {
    const target = listedSections.find(({ heading }) => heading.matches(":target"));
    const isInView = target && target.heading.getBoundingClientRect().top >= 0;
    return isInView ? target : listedSections.at(-1);
  }
  return listedSections.findLast(
    ({ heading }) => heading.getBoundingClientRect().top <= REACHED_PX,
  );
}

function markSectionBeingRead() {
  const marked = contentsFold?.querySelector("[aria-current]");
  const link = sectionBeingRead()?.link;
  if (link === marked) return;

  marked?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "location");
  if (link && contentsFold) {
    contentsFold.scrollTop = link.offsetTop - contentsFold.clientHeight / 2;
  }
}

/** Beside the text, the style sheet shows the list. This tells screen readers so too. */
function openContentsIfBeside() {
  if (contentsFold && getComputedStyle(contentsFold).position === "sticky")
    contentsFold.open = true;
}

if (contentsFold) {
  openContentsIfBeside();
  markSectionBeingRead();
  addEventListener("resize", openContentsIfBeside);
  addEventListener("scroll", markSectionBeingRead, { passive: true });
  addEventListener("hashchange", markSectionBeingRead);
}
