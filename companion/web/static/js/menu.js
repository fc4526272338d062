import { openChooser } from "./cameras/chooser.js";
import { openCompany } from "./company/choices.js";
import { change, now, play } from "./connection.js";
import { confirmed, openDialog } from "./dialog.js";
import { button, el, embedded, primary, toggle } from "./dom.js";
import { footageItems } from "./cameras/footage.js";
import { isKeeper } from "./base/keeper.js";
import { openRules } from "./library/library.js";
import { badge } from "./pieces.js";
import { lyingFlat } from "./base/preferences.js";
import { redrawStage } from "./felt/stage.js";
import { _, language } from "./words.js";

export const showsChances = () => localStorage.chances !== "hidden";

export function openMenu({ openLibrary, onChancesToggled }) {
  const { game, prompt } = now.table;
  const toggleChances = () => {
    localStorage.chances = showsChances() ? "hidden" : "shown";
    onChancesToggled();
  };
  openDialog(_("Menu"), (close) => {
    const item = (label, action) => button(label, () => (close(), action()));
    const link = (label, href) => el("a.button", { href }, label);
    return el(
      "div.menu",
      game && item(_("Another game"), openLibrary),
      game && item(_("Rules"), () => openRules(now.table)),
      now.table.has_an_end && item(_("Robots and the coach"), openCompany),
      prompt?.open_seats && item(_("Somebody joins or leaves"), openSeats),
      prompt && item(_("End the game now"), endEarly),
      item(showsChances() ? _("Hide the chances of winning") : _("Show the chances of winning"), toggleChances),
      game && item(lyingFlat.isOn ? _("The tablet stands up") : _("The tablet lies flat"), () => (lyingFlat.toggle(), redrawStage())),
      link(_("History"), "/history"),
      link(_("View for a TV"), "/tv"),
      item(_("Where the dice are read"), () => openChooser(true)),
      isKeeper && link(_("Calibrate the camera"), "/calibration"),
      isKeeper && link(_("Teach my dice"), "/teaching"),
      isKeeper && footageItems(item),
      isKeeper && link(_("Keep a copy"), "/copy"),
      isKeeper ? link(_("Devices"), "/devices") : link(_("For keepers"), "/?keeper"),
      el("div.row", Object.entries(embedded("languages")).map(languageButton)),
    );
  });
}

function languageButton([code, name]) {
  const choose = () => {
    document.cookie = `language=${code}; path=/; max-age=${400 * 24 * 3600}; samesite=lax`;
    location.reload();
  };
  return toggle(name, code === language, choose, { lang: code });
}

async function endEarly() {
  if (await confirmed(_("End the game now?"), _("The standings are shown, and nobody wins."), _("End the game"))) {
    await change("/page/end");
  }
}

function openSeats() {
  const { seats, players, version } = now.table;
  // Robots may play on meanwhile. It is only the seats that must not have changed.
  const fresh = () => (String(now.table.players) === String(players) ? now.table.version : version);
  const name = el("input", { placeholder: _("Name"), "aria-label": _("Name"), required: true, autocomplete: "off" });
  openDialog(_("Somebody joins or leaves"), (close) => {
    const leave = async (place) => (await change("/api/moves", { move: `leave ${place + 1}` }, fresh())) && close();
    const onsubmit = async (event) => {
      event.preventDefault();
      if (await play(`join ${name.value}`)) close();
    };
    const row = (seat, place) =>
      el("li", badge(seat), el("bdi.name", seat.name), button(_("Leaves"), () => leave(place), { disabled: seats.length <= 2 }));
    const hint = el("small", _("Whoever joins has no chips until given one, or until the next round is dealt."));
    return [el("ol.standings", seats.map(row)), hint, el("form.row", { onsubmit }, name, primary(_("Joins"), null, { type: "submit" }))];
  });
}
