// The way for a phone to become the camera, in pictures.
import { el, fill, svg, toggle } from "../dom.js";
import { request } from "../requests.js";
import { _ } from "../words.js";

const PATIENCE_MS = 30_000;

/** @param {string} name */
export const drawing = (name) =>
  svg(
    "svg.drawing",
    { viewBox: "0 0 120 90", "aria-hidden": "true" },
    svg("use", { href: `/static/drawings.svg#${name}` }),
  );

// What each browser's warning is headed, and the words to tap in it.
const WARNINGS = {
  iPhone: [_("This Connection Is Not Private"), _("Show Details"), _("visit this website"), _("Visit Website")],
  Android: [_("Your connection is not private"), _("Advanced"), _("Proceed to … (unsafe)")],
};

/**
 * A picture of the phone's screen, with the words to tap ringed.
 * @param {string} sign
 * @param {string} heading
 * @param {string} tap
 */
const screen = (sign, heading, tap) =>
  el(
    "li",
    el(
      "div.screen",
      { role: "img", "aria-label": _("Tap “{words}”", { words: tap }) },
      svg("svg.icon", svg("use", { href: `#icon-${sign}` })),
      el("small", heading),
      el("span.lines"),
      el("b", tap),
    ),
  );

function pastTheWarning() {
  const pictures = el("div.warning-pictures");
  /** @param {keyof typeof WARNINGS} chosen */
  const draw = (chosen) => {
    const [heading, ...taps] = WARNINGS[chosen];
    const makes = /** @type {(keyof typeof WARNINGS)[]} */ (Object.keys(WARNINGS));
    fill(
      pictures,
      el(
        "div.makes",
        makes.map((make) => toggle(make, make === chosen, () => draw(make))),
      ),
      el(
        "ol.screens",
        taps.map((tap) => screen("warning", heading, tap)),
        screen("camera", _("Use the camera?"), _("Allow")),
      ),
    );
  };
  draw(navigator.userAgent.includes("Android") ? "Android" : "iPhone");
  return [
    el("h3", _("Tap past the warning")),
    el("p", _("The phone warns, since it does not know this computer. The pictures never leave your own network.")),
    pictures,
  ];
}

export const whereToPutIt = () => [
  el("h3", _("Put it on a stand or on books")),
  el("div.stands", drawing("stand"), drawing("phone")),
  el("p", _("About 25 cm from the dice. The camera may look straight down, or at a slant.")),
];

/**
 * What may keep the phone away. It opens by itself when the phone is long in coming.
 * @param {HTMLElement} addresses
 */
function hindrances(addresses) {
  const help = el(
    "details.hindrances",
    el("summary", _("Does the phone not get through?")),
    el("p", _("Let Python through the computer’s firewall.")),
    el("p", _("Do not use a guest Wi-Fi, which keeps devices apart.")),
    el("p", _("Turn off any VPN, on the phone and on the computer.")),
    addresses,
  );
  setTimeout(() => help.setAttribute("open", ""), PATIENCE_MS);
  return help;
}

/** For the screen that is not the phone. */
export function guideWithCode() {
  const code = el("img.code", { alt: _("QR code") });
  const byHand = el("small");
  const addresses = el("div");
  /** @param {number} chosen The place of an address among the computer's. */
  const invite = async (chosen) => {
    code.setAttribute("src", `/phone/code.svg?host=${chosen}`);
    const { address, hosts = [], pin, error } = await request(`/phone/invitation?host=${chosen}`);
    const withThePin = _("Or open {address} and type the PIN, {pin}.", { address, pin });
    byHand.textContent = error ?? (pin ? withThePin : _("Or open {address} and type the PIN.", { address }));
    if (hosts.length < 2) return;
    const choices = /** @type {string[]} */ (hosts).map((host, at) => toggle(host, at === chosen, () => invite(at)));
    fill(addresses, el("p", _("Or choose another of the computer’s addresses, and scan again:")), choices);
  };
  invite(0);
  return el(
    "ol.guide",
    el(
      "li",
      el("h3", _("Scan this with the phone")),
      code,
      el("p", _("It must be on the same Wi-Fi.")),
      byHand,
      hindrances(addresses),
    ),
    el("li", pastTheWarning()),
    el("li", whereToPutIt()),
  );
}

/** For a phone that has come by plain HTTP, where it gets no camera. `page` is below /phone. */
export async function guideWithLink(page = "") {
  const { address, key, error } = await request("/phone/invitation");
  if (error) return el("p", error);
  const link = el("a.button.primary", { href: `${address}${page}#${key}` }, _("Go on to the warning"));
  return el("ol.guide", el("li", whereToPutIt()), el("li", pastTheWarning(), link));
}
