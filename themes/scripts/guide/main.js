// What the text of a guide has: tabs, hints in manifests, a list of contents, wide tables and diagrams.
import { setUpContents } from "./contents.js";
import { setUpDiagrams } from "./diagrams.js";
import { setUpHints } from "./hints.js";
import { setUpTables } from "./tables.js";
import { setUpTabs } from "./tabs.js";

setUpTabs();
setUpHints();
setUpContents();
setUpTables();
setUpDiagrams();
