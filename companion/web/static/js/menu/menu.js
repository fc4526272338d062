// The menu, in groups: the game, this screen, the camera, and the rest of the house.

import { isKeeper } from "../base/keeper.js";
import { chances, largeText, lyingFlat } from "../base/preferences.js";
import { theCamera, theTable } from "../base/shapes.js";
import { showTextSize } from "../base/text-size.js";
import { openChooser } from "../cameras/chooser.js";
import { footageItems } from "../cameras/footage.js";
import { openCompany } from "../company/choices.js";
import { change } from "../connection.js";
import { endTheGame } from "../controls/choosing.js";
import { confirmed, openDialog } from "../dialog.js";
import { button, el, embedded, toggle } from "../dom.js";
import { repaint } from "../felt/acts.js";
import { refitStage } from "../felt/stage.js";
import { openRules } from "../library/library.js";
import { watches } from "../phone/watching.js";
import { _, language } from "../words.js";
import { openSeats } from "./seats.js";

const A_YEAR_AND_MORE = 400 * 24 * 3600; // In seconds, and the longest that a cookie lasts.

/** @param {{ openLibrary: () => void, onChancesToggled: () => void }} actions */
export function openMenu({ openLibrary, onChancesToggled }) {
  const table = /** @type {any} */ (theTable());
  const dialog = openDialog(_("Menu"), (/** @type {() => void} */ close) => {
    /** @param {string} label @param {() => unknown} action */
    const item = (label, action) =>
      button(label, () => {
        close();
        action();
      });
    /** @param {string} label @param {{ isOn: boolean, toggle: () => void }} preference @param {() => void} show */
    const setting = (label, preference, show) =>
      toggle(label, preference.isOn, () => {
        close();
        preference.toggle();
        show();
      });
    return el(
      "div.menu",
      table.game &&
        group(_("This game"), [
          item(_("Rules"), () => openRules(table)),
          item(_("Robots and help"), openCompany),
          table.prompt?.open_seats && item(_("Somebody joins or leaves"), openSeats),
          table.prompt && item(_("End the game now"), hasAnEnding(table) ? () => endTheGame("stop") : endEarly),
          item(_("Another game"), openLibrary),
        ]),
      group(_("This screen"), [
        setting(_("Large text"), largeText, () => [showTextSize(), refitStage()]),
        setting(_("Chances of winning"), chances, onChancesToggled),
        setting(_("The tablet lies flat"), lyingFlat, repaint),
        document.fullscreenEnabled && item(_("Full screen"), toggleFullScreen),
        link(_("View for a TV"), "/tv"),
        el("div.row", Object.entries(embedded("languages")).map(languageButton)),
      ]),
      group(_("Camera"), [
        item(_("Where the dice are read"), () => openChooser(true)),
        watches && theCamera().is_a_phone && link(_("Aim this phone"), "/phone"),
        isKeeper && [
          link(_("Calibrate the camera"), "/calibration"),
          link(_("Teach my dice"), "/teaching"),
          footageItems(item),
        ],
      ]),
      group(_("The family"), [
        link(_("History"), "/history"),
        isKeeper
          ? [
              link(_("Keep a copy"), "/copy"),
              link(_("Devices"), "/devices"),
              link(_("Lamps and programs"), "/connections"),
            ]
          : link(_("For keepers"), "/?keeper"),
      ]),
    );
  });
  dialog.classList.add("wide");
}

/** @param {string} title @param {unknown[]} items */
const group = (title, items) => el("section", el("h3", title), items);

/** @param {string} label @param {string} href */
const link = (label, href) => el("a.button", { href }, label);

/** @param {[string, string]} language Its code and its name. */
function languageButton([code, name]) {
  const choose = () => {
    // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store needs HTTPS.
    document.cookie = `language=${code}; path=/; max-age=${A_YEAR_AND_MORE}; samesite=lax`;
    location.reload();
  };
  return toggle(name, code === language, choose, { lang: code });
}

const toggleFullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

/** Whether the rules themselves let the game be ended, with a winner. @param {import("../base/shapes.js").Table} table */
const hasAnEnding = ({ prompt }) => prompt?.offers.some((offer) => offer.ends_the_game);

async function endEarly() {
  if (await confirmed(_("End the game now?"), _("The standings are shown, and nobody wins."), _("End the game"))) {
    await change("/page/end");
  }
}
