// What a phone says when it is not sending frames.
import { _ } from "../words.js";

/** @type {Record<string, string[]>} A heading, and what to do. */
export const TROUBLES = {
  starting: [_("Starting the camera…"), _("If the phone asks, allow it.")],
  offline: [_("No answer"), _("Check the Wi-Fi. Meanwhile, throws can be typed.")],
  rejected: [_("The picture was not taken")],
  displaced: [_("This phone is not the camera")],
  hidden: [_("Paused")],
  interrupted: [_("The camera is busy"), _("A call or another app has it. Meanwhile, throws can be typed.")],
  refused: [_("The camera is not allowed"), _("Tap the sign beside the address, allow the camera, and try again.")],
  unavailable: [_("The camera would not start"), _("Close other apps that use it, and try again.")],
};
export const CAN_BE_TRIED_AGAIN = ["interrupted", "refused", "unavailable"];
