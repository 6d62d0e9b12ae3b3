// What every page has: the colour scheme, the menu, the release picker, copy buttons and a memory.
import { setUpDropdown } from "../shared/dropdown.js";
import { setUpCopying } from "./copying.js";
import { setUpHeaderLinks } from "./header.js";
import { setUpMemory } from "./memory.js";
import { setUpScheme } from "./scheme.js";
import { scrollSidebarToCurrentPage, setUpMenu } from "./sidebar.js";

setUpMemory();
setUpScheme();
setUpMenu();
for (const picker of document.querySelectorAll(".picker")) setUpDropdown(picker);
setUpHeaderLinks();
setUpCopying();
// By then the other scripts have added their parts to the sidebar.
addEventListener("DOMContentLoaded", scrollSidebarToCurrentPage);
