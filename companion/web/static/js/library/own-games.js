// What the library shows of the family's own games that it does not of others.
import { el, svg } from "../dom.js";
import { _ } from "../words.js";

/** @param {{ id: string, picture?: string }} game */
export const ownPicture = ({ picture }) => picture && svg("image", { href: picture, width: "100%", height: "100%" });

/** @param {string[]} faults */
export const brokenFiles = (faults) =>
  faults.length > 0 &&
  el(
    "section.paper.broken-files",
    el("strong", _("These files in your games folder cannot be used")),
    faults.map((fault) => el("p", fault)),
  );
