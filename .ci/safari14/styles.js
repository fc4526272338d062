// Finds what Safari 14 lacks in a style sheet. What stands within @supports is let be.
import { generate, parse, walk } from "css-tree";
import { data, isLacking, lackingNames, within } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
const FUNCTIONS = lackingNames(within(types));
/** The data has these units by family. */
const FAMILIES = {
  container_query_length_units: /^cq/,
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
};

/** @param {string} unit */
export const lacksUnit = (unit) =>
  isLacking(types.length[Object.entries(FAMILIES).find(([, family]) => family.test(unit))?.[0] ?? unit]);

/**
 * @param {import("css-tree").CssNode} node
 * @param {import("css-tree").WalkContext} around
 */
function lackOf(node, { declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return isLacking(atRules[node.name]) && `@${node.name}`;
    case "Feature":
      return isLacking(atRules.media[node.name]) && node.name;
    case "FeatureRange":
      return "a range in a media query";
    case "Rule":
    case "NestingSelector":
      return (node.type !== "Rule" || rule) && "nesting";
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return isLacking(selectors[node.name]) && `:${node.name}`;
    case "Declaration":
      return isLacking(properties[node.property]) && node.property;
    case "Identifier":
      // Grids had these long before flex boxes, and the data tells only of the later.
      if (["start", "end"].includes(node.name) && rule && /display:(inline-)?grid/.test(generate(rule))) return false;
      return (
        declaration &&
        isLacking(properties[declaration.property]?.[node.name]) &&
        `${declaration.property}: ${node.name}`
      );
    case "Function":
      return FUNCTIONS.has(node.name) && `${node.name}()`;
    case "Dimension":
      return lacksUnit(node.unit) && node.unit;
    case "Raw":
      return `what could not be parsed: ${node.value.trim()}`;
  }
}

/** @param {string} source */
export function lacksInStyles(source) {
  /** @type {{ line?: number, name: string }[]} */
  const found = [];
  walk(parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return this.skip;
    const name = lackOf(node, this);
    if (name) found.push({ line: node.loc?.start.line, name });
  });
  return found;
}
