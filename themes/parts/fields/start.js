// Connects the other parts to the page.
/* global setUpCurrentField, setUpTrail, setUpOutline, setUpPanel, setUpFolding, setUpPrinting,
   setUpTools, setUpFilters, setUpLinks, setUpMemory */

setUpCurrentField();
setUpTrail();
setUpOutline();
setUpPanel();
setUpFilters();
setUpFolding();
setUpTools();
setUpLinks();
setUpPrinting();
// This goes to the addressed field, which all the others must be ready to follow.
setUpMemory();
