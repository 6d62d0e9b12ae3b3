// A site of many projects: the switcher in the header, and the filter on the home page.
import { setUpProjectFilter } from "./filter.js";
import { setUpSwitcher } from "./switcher.js";

// A theme may leave out either.
const switcher = document.querySelector(".picker.projects");
if (switcher instanceof HTMLDetailsElement) setUpSwitcher(switcher);

const filter = document.querySelector(".project-filter");
if (filter instanceof HTMLFormElement) setUpProjectFilter(filter);
