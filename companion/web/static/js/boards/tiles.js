// Shut the Box: wooden tiles that fall when tapped. The move is made when those that have fallen add up.

import { tag } from "../base/sketch.js";
import { range } from "../dom.js";
import { repaint } from "../felt/acts.js";
import { labelled } from "../pieces.js";
import { _ } from "../words.js";

/** @import { Room, Scene } from "../base/shapes.js" */
/** @import { Send } from "../felt/stage.js" */

const NARROWEST = 54; // A tile and its gap.

/** The tiles that have been tapped toward the move that this prompt awaits. @type {{ prompt: Scene["prompt"], tiles: number[] }} */
let tapped = { prompt: null, tiles: [] };

/** The choices that are made on the tiles, and so need no other button. @param {Scene} scene */
export const choicesInTheBox = ({ board, prompt }) =>
  (board.kind === "tiles" && prompt?.offers.flatMap((offer) => offer.choices ?? [])) || [];

/** @param {string} move */
export const tilesIn = (move) => (move.match(/\d+/g) ?? []).map(Number);

export function liftTheTapped() {
  tapped.tiles = [];
  repaint();
}

/** @param {Scene} scene @param {Room} room @param {Send} send */
export function tiles(scene, { width }, send) {
  const { board, marks, prompt } = scene;
  if (tapped.prompt !== prompt) tapped = { prompt, tiles: [] };
  const ways = choicesInTheBox(scene).map(({ move }) => move);
  const stillOpen = () => ways.filter((way) => tapped.tiles.every((tile) => tilesIn(way).includes(tile)));
  /** @param {number} tile */
  const tap = async (tile) => {
    tapped.tiles = tapped.tiles.includes(tile) ? tapped.tiles.filter((each) => each !== tile) : [...tapped.tiles, tile];
    repaint();
    const move = stillOpen().find((way) => tilesIn(way).length === tapped.tiles.length);
    if (move && !(await send?.(move))) liftTheTapped();
  };
  /** @param {number} tile */
  const tileOf = (tile) => {
    const isShut = marks[tile] > 0 || tapped.tiles.includes(tile);
    const fits = stillOpen().some((way) => tilesIn(way).includes(tile));
    const looks = { "data-tile": tile, class: [isShut && "shut", fits && "fits"].filter(Boolean).join(" ") };
    const flap = tag("b", { "aria-hidden": "true" }, tile);
    const label = isShut ? _("{tile} is shut", { tile }) : String(tile);
    return send
      ? tag(
          "button.tile",
          { ...looks, type: "button", disabled: !fits, "aria-label": label, onclick: () => tap(tile) },
          flap,
        )
      : tag("span.tile", { ...looks, ...labelled(label) }, flap);
  };
  const inner = width - 44;
  const across =
    inner >= board.count * NARROWEST ? board.count : Math.min(Math.ceil(board.count / 2), Math.floor(inner / 49));
  return tag(
    "div.tiles",
    { "--across": across, "--rows": Math.ceil(board.count / across), "--tile": `${Math.min(110, inner / across)}px` },
    range(board.count).map((place) => tileOf(place + 1)),
  );
}
