// What each screen remembers for itself.

/**
 * @param {string} name
 * @param {boolean} isOnAtFirst
 * @param {string[]} words For on and off, as they are stored.
 */
function preference(name, isOnAtFirst, [on, off] = ["true", "false"]) {
  return {
    get isOn() {
      return (localStorage.getItem(name) ?? (isOnAtFirst ? on : off)) === on;
    },
    toggle() {
      localStorage.setItem(name, this.isOn ? off : on);
    },
  };
}

export const sound = preference("sound", true);
export const voice = preference("voice", false);
export const openLog = preference("open-log", true);
export const lyingFlat = preference("lying-flat", false);
export const largeText = preference("large-text", false);
export const chances = preference("chances", true, ["shown", "hidden"]);
