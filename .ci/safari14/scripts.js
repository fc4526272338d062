// Finds what Safari 14 lacks in a script. It goes by names, since many of the scripts have no types.
import { parse } from "acorn";
import { full } from "acorn-walk";
import { lacksUnit } from "./styles.js";
import { data, isLacking, lackingNames, within } from "./support.js";

/** @typedef {import("acorn").AnyNode} Node */

const OWNERS = { ...data.api, ...data.javascript.builtins };
const GLOBALS = { ...data.api.Window, ...OWNERS };
const METHODS = lackingNames(within(OWNERS).map(([name, feature]) => [name.replace(/_static$/, ""), feature]));
const OF_ELEMENTS = { ...data.api.Element, ...data.api.HTMLElement };
const LOOKBEHIND = /\(\?<[=!]/;

/** @param {Node} node @returns {string} */
function nameOf(node) {
  if (node.type === "MemberExpression") return node.computed ? "" : nameOf(node.property);
  return node.type === "Identifier" ? node.name : "";
}

/** @param {string} owner @param {string} member */
function lackOfMember(owner, member) {
  if (owner === "style") {
    const property = member.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    return isLacking(data.css.properties[property]) && property;
  }
  const kind = owner.replace(/^./, (first) => first.toUpperCase()); // `navigator` is a Navigator.
  const members = ["window", "globalThis"].includes(owner) ? GLOBALS : OWNERS[kind];
  const ofTheClass = owner === kind ? members?.[`${member}_static`] : undefined;
  if (isLacking(ofTheClass ?? members?.[member])) return `${owner}.${member}`;
  return isLacking(OF_ELEMENTS[member]) && `.${member}`;
}

/** Lengths, selectors and patterns come in strings too. @param {string} text */
function lackInText(text) {
  const unit = text.match(/(?<=^|\d)(cq|[dls]v)([whib]|min|max)\b/g)?.find(lacksUnit);
  const selector = text.match(/(?<=:)[a-z-]+/g)?.find((name) => isLacking(data.css.selectors[name]));
  return unit ?? (selector ? `:${selector}` : LOOKBEHIND.test(text) && "lookbehind");
}

/** @param {Node} node @param {Set<string>} ownNames */
function lackOf(node, ownNames) {
  switch (node.type) {
    case "Identifier":
      return !ownNames.has(node.name) && isLacking(GLOBALS[node.name]) && node.name;
    case "MemberExpression":
      return lackOfMember(nameOf(node.object), nameOf(node));
    case "CallExpression":
      return node.callee.type === "MemberExpression" && METHODS.has(nameOf(node.callee)) && `.${nameOf(node.callee)}()`;
    case "Literal":
      return lackInText(node.regex?.pattern ?? String(node.value));
    case "TemplateElement":
      return lackInText(node.value.raw);
  }
}

/** @param {Node} program */
function declaredIn(program) {
  const names = new Set();
  full(program, (node, _, kind) => {
    if (node.type === "Identifier" && kind === "VariablePattern") names.add(node.name);
    if (node.type === "ImportSpecifier") names.add(node.local.name);
  });
  return names;
}

/**
 * Safari 14 has the syntax of 2021, and none of what came in 2022: class fields, top-level await.
 * @param {string} source
 * @param {5 | 2021} ecmaVersion
 */
export function lacksInScript(source, ecmaVersion = 2021) {
  let program;
  try {
    program = parse(source, { ecmaVersion, sourceType: ecmaVersion === 5 ? "script" : "module", locations: true });
  } catch (error) {
    const { loc, message } = /** @type {SyntaxError & { loc: { line: number } }} */ (error);
    return [{ line: loc.line, name: `this syntax: ${message}` }];
  }
  const ownNames = declaredIn(program);
  /** @type {{ line?: number, name: string }[]} */
  const found = [];
  full(program, (node) => {
    const name = lackOf(node, ownNames);
    if (name) found.push({ line: node.loc?.start.line, name });
  });
  return found;
}
