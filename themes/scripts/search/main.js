// The search dialog, and the suggestions on the page for a wrong address.
import { setUpDialog } from "./dialog.js";
import { receiveShard } from "./loader.js";
import { listNearestPages } from "./lost.js";

Object.assign(window, { crdbookShard: receiveShard });
setUpDialog();

const nearestPages = document.querySelector(".nearest-pages");
// Without suggestions, the page still offers the way home.
if (nearestPages) listNearestPages(nearestPages).catch(() => {});
