// What every page has: the colour scheme, the menu, the release picker and copy buttons.
import { setUpDropdown } from "../shared/dropdown.js";
import { setUpCopying } from "./copying.js";
import { setUpScheme } from "./scheme.js";
import { scrollSidebarToCurrentPage, setUpMenu } from "./sidebar.js";

setUpScheme();
setUpMenu();
for (const picker of document.querySelectorAll(".picker")) setUpDropdown(picker);
setUpCopying();
// By then the other scripts have added their parts to the sidebar.
addEventListener("DOMContentLoaded", scrollSidebarToCurrentPage);
