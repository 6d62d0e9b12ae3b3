// `crdbook serve` adds this to every page, under any theme. It reloads the page after a save, and
// shows errors and warnings.
import { poll } from "./polling.js";
import { restoreSavedView } from "./view.js";

const script = /** @type {HTMLElement} */ (document.currentScript);
/** A page that says "not found" or shows an error leaves the saved view for the real one. */
const isStandIn = script.hasAttribute("data-stand-in");

if (!isStandIn) restoreSavedView();
poll({ build: script.dataset.build, isStandIn });
