// The page of a kind.
import { setUpCurrentField } from "./current.js";
import { setUpFilters } from "./filters.js";
import { setUpFolding, setUpPrinting } from "./folding.js";
import { setUpLinks } from "./links.js";
import { setUpMemory } from "./memory.js";
import { setUpOutline } from "./outline.js";
import { setUpPanel } from "./panel.js";
import { setUpTools } from "./tools.js";
import { setUpTrail } from "./trail.js";

// Every page loads this script, and only the page of a kind has fields.
if (document.querySelector(".tree") && document.querySelector(".toolbar")) {
  // When the window's width changes, the panel must be rearranged before the reader's place is sought.
  setUpPanel();
  setUpCurrentField();
  setUpTrail();
  setUpOutline();
  setUpFilters();
  setUpFolding();
  setUpTools();
  setUpLinks();
  setUpPrinting();
  // This goes to the addressed field, which all the others must be ready to follow.
  setUpMemory();
}
