// Lets a reader hide what only a channel has.
import { setUpChoice } from "./choice.js";

const choice = document.querySelector(".channel-choice");
// A theme's own sidebar may lack it.
if (choice) setUpChoice(choice);
