// A throw: made on the simulated table, typed, or read by the camera and in need of a second opinion.
import { change, now, play } from "../connection.js";
import { button, el, primary } from "../dom.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";
import { pad } from "./pad.js";

const onThrow = (faces) => play(`roll ${faces.join(" ")}`);
let typingIsOpen = false;

export function throwing(offer) {
  const { source, fault, seen } = now.live.camera;
  if (seen?.question) return question(offer, seen);
  if (source === "none" || fault) return pad({ ...offer, onThrow });
  return [
    source === "sim" && primary(_("Throw"), () => change("/page/camera/throw"), { id: "throw", disabled: now.live.paused }),
    el(
      "details.typing",
      { open: typingIsOpen, ontoggle: ({ target }) => (typingIsOpen = target.open) },
      el("summary.button", _("Type the dice")),
      pad({ ...offer, onThrow }),
    ),
  ];
}

function question(offer, { question, dice }) {
  const usable = dice.length <= offer.count ? dice : [];
  const faces = usable.map(({ face }) => face);
  const doubtful = usable.flatMap((die, place) => (die.doubtful ? [place] : []));
  return el(
    "div.question",
    el("p", { role: "status" }, question),
    pad({ ...offer, faces, doubtful, confirm: _("That’s right"), onThrow }),
    button(_("Throw again"), () => ask("/page/camera/dismiss", {})),
  );
}
