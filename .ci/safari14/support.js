// What MDN's browser-compat-data says of Safari on iOS 14.0.
import { createRequire } from "node:module";

const OLDEST = 14;

/** Features within features, by name. @type {Record<string, any>} */
export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @param {string | false | undefined} version */
const isReached = (version) => Boolean(version) && Number.parseFloat(String(version).replace("≤", "")) <= OLDEST;

/**
 * What the data does not know is not lacking.
 * @param {any} feature
 */
export function isLacking(feature) {
  /** @type {import("@mdn/browser-compat-data").SimpleSupportStatement[]} */
  const periods = [feature?.__compat?.support.safari_ios ?? []].flat();
  const underItsName = periods.filter((period) => !period.prefix && !period.alternative_name && !period.flags);
  return (
    periods.length > 0 &&
    !underItsName.some((period) => isReached(period.version_added) && !isReached(period.version_removed))
  );
}

/**
 * Every feature below this one, at any depth.
 * @param {object} feature
 * @returns {[string, any][]}
 */
export const within = (feature) =>
  Object.entries(feature).flatMap(([name, part]) => (name === "__compat" ? [] : [[name, part], ...within(part)]));

/**
 * The names that stand for nothing but what is lacking.
 * @param {[string, any][]} features
 */
export function lackingNames(features) {
  const present = new Set(features.filter(([, feature]) => !isLacking(feature)).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !present.has(name)));
}
