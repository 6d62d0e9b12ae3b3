// Connects the other parts to the page.
/* global setUpTrail, setUpFolding, setUpPrinting, setUpTools, setUpFilters, setUpLinks */

setUpFilters();
setUpFolding();
setUpTools();
setUpTrail();
setUpLinks();
setUpPrinting();
