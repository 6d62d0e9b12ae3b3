// The home page of a large catalog.
import { setUpKindFilter } from "./filter.js";

// A theme's own home page may lack the filter.
if (document.querySelector(".kind-filter")) setUpKindFilter();
