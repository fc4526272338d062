// The browser's Back button closes what was opened last, and leaves the page only when nothing is open.

/** @type {(() => void)[]} */
let steps = [];

/** One entry in the history stands for all the steps, since taking entries out again is slow and can race. */
const guard = () => history.state?.isAGuard || history.pushState({ isAGuard: true }, "");

/**
 * @param {() => void} goBack
 * @returns {() => void} Forgets the step, once it has been taken some other way.
 */
export function onBack(goBack) {
  steps.push(goBack);
  guard();
  return () => {
    steps = steps.filter((step) => step !== goBack);
  };
}

addEventListener("popstate", () => {
  if (history.state?.isAGuard) return;
  const goBack = steps.pop();
  if (!goBack) return history.back();
  goBack();
  if (steps.length) guard();
});
