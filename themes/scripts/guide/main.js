// What the text of a guide has: tabs, hints in manifests, a list of contents, and wide tables.
import { setUpContents } from "./contents.js";
import { setUpHints } from "./hints.js";
import { setUpTables } from "./tables.js";
import { setUpTabs } from "./tabs.js";

setUpTabs();
setUpHints();
setUpContents();
setUpTables();
