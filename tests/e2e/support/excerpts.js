// The excerpts that the script of a kind's page writes, as a reader would fill them in.
import { parsePlans } from "../../../themes/scripts/fields/composing.js";
import { excerptOf } from "../../../themes/scripts/fields/yaml-lines.js";
import { namesIn, pathOf } from "../../../themes/scripts/shared/paths.js";
import { read } from "./programs.js";

const FIELD = /<div class="field" id="(.*?)"(?: data-channels="([^" ]*))?/g;
const PLANS = /<script type="application\/json" class="plans">(.*?)<\/script>/s;
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'" };
const FILLINGS = { "<string>": "anything", "<integer>": "3", "<number>": "3", "<boolean>": "true" };

/** Lists `{ path, channel, yaml, isShown, isMarked }` for each field of the page. */
export function excerptsOf(...pathOfPage) {
  const html = read(...pathOfPage);
  const page = parsePlans(html.match(PLANS)[1]);

  const fields = new Map([["", { children: [] }]]);
  for (const [, id, ownChannel] of html.matchAll(FIELD)) {
    const names = namesIn(id.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity]));
    const parent = fields.get(pathOf(names.slice(0, -1)));
    if (!ownChannel) parent.children.push(names.at(-1));
    fields.set(pathOf(names), { names, channel: ownChannel ?? parent.channel, children: [] });
  }
  fields.delete("");

  return [...fields].map(([path, { names, channel, children }]) => {
    const lines = excerptOf(page, names, { channel, children });
    const isShown = lines.some((line) => pathOf(line.names ?? []) === path);
    const yaml = lines.map(filledIn).join("");
    return { path, channel, yaml, isShown, isMarked: yaml.startsWith("# WARNING") };
  });
}

function filledIn({ lead, key, value = "" }) {
  const filledKey = key === "<key>" ? "anything" : key;
  return `${lead}${key ? `${filledKey}: ` : ""}${FILLINGS[value] ?? value}\n`;
}
