// “Whose throw?”: the dice that were thrown, and one big button a player.
import { change } from "../connection.js";
import { button, el } from "../dom.js";
import { badge, die } from "../pieces.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";

/** @import { Seat } from "../shapes.js" */
/** @typedef {{ question: string, players: string[], dice: { face: number | string }[] }} Asked */

/** @param {Asked} asked @param {Seat[]} seats */
export function whoseThrow({ question, players, dice }, seats) {
  const crowded = players.length > 4;
  /** @param {Seat} seat */
  const choice = (seat) =>
    button([!crowded && badge(seat), el("bdi", seat.name)], () =>
      change("/page/camera/thrower", { player: seat.name }),
    );
  const faces = dice.map(({ face }) => die(face));
  return el(
    "div.question.whose",
    el("p", { role: "status" }, question),
    el("div.slots", faces),
    el("div.throwers", { class: crowded && "crowded" }, seats.filter(({ name }) => players.includes(name)).map(choice)),
    dismissal(),
  );
}

export const dismissal = () => button(_("It does not count"), () => ask("/page/camera/dismiss", {}));
