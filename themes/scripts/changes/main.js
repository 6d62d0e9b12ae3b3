// The changes page.
import { setUpChooser } from "./chooser.js";

// A history without a change has no chooser.
if (document.querySelector(".chooser")) setUpChooser();
