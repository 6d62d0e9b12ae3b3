// Lets a reader hide what only a channel has.
import { setUpChoice } from "./choice.js";

// A theme's own templates may lack the boxes.
if (document.querySelector(".channel-choice")) setUpChoice();
