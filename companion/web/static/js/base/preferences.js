// What each screen remembers for itself.

/**
 * @param {string} name
 * @param {boolean} isOnAtFirst
 */
function preference(name, isOnAtFirst) {
  return {
    get isOn() {
      return (localStorage.getItem(name) ?? String(isOnAtFirst)) === "true";
    },
    toggle() {
      localStorage.setItem(name, String(!this.isOn));
    },
  };
}

export const sound = preference("sound", true);
export const voice = preference("voice", false);
export const openLog = preference("open-log", true);
export const lyingFlat = preference("lying-flat", false);
