// A win takes the felt: who won, what they beat, how the evening stands, and the way to play again.

import { tag } from "../base/sketch.js";
import { rematch } from "../controls/rematch.js";
import { icon } from "../dom.js";
import { badge } from "../pieces.js";
import { request } from "../requests.js";
import { _, ngettext } from "../words.js";
import { repaint } from "./acts.js";
import { party } from "./effects.js";
import { widthInEms } from "./names.js";

/** @import { Character, Table } from "../base/shapes.js" */
/** @typedef {Character & { won: number, place: number }} Standing */
/** @typedef {{ feats: { name: string, text: string }[], tonight: Standing[] }} Honours */

const MOST_FEATS = 2;
const MOST_STANDINGS = 6;

/** @type {Honours & { version?: number }} */
let honours = { feats: [], tonight: [] };

/** @param {Table} table @param {boolean} hasControls */
export function victory(table, hasControls) {
  if (honours.version !== table.version) fetchHonours(table);
  const { outcome, winners, cast } = table;
  const [verdict, isALoss] = [outcome?.verdict ?? "", winners.length > 2 && outcome?.losers.length];
  const champions = cast.filter(({ name }) => winners.includes(name));
  /** @param {Character} champion */
  const portrait = (champion) => tag("span.champion", badge(champion), !isALoss && tag("span.honours", icon("crown")));
  /** @param {Honours["feats"][0]} feat */
  const ribbon = ({ name, text }) => tag("p.feat", icon("star"), party(name, table), tag("span", text));
  return tag(
    "div.victory",
    tag("div.champions", { "--count": champions.length }, champions.map(portrait)),
    tag("h2", { "--ems": widthInEms(verdict) }, tag("bdi", verdict)),
    tag("p.reason", outcome?.reason),
    honours.feats.slice(0, MOST_FEATS).map(ribbon),
    honours.tonight.length > 0 && tonight(honours.tonight),
    hasControls && rematch(table),
  );
}

/** @param {Standing[]} standings */
function tonight(standings) {
  /** @param {Standing} each */
  const line = (each) =>
    tag(
      "li",
      { class: each.place === 1 && each.won > 0 && "first" },
      badge(each),
      tag("bdi", each.name),
      tag("b", ngettext("{n} win", "{n} wins", each.won)),
    );
  return tag("div.tonight", tag("h3", _("Tonight")), tag("ol", standings.slice(0, MOST_STANDINGS).map(line)));
}

/** They come a moment later, since finding a record means reading every game. @param {Table} table */
async function fetchHonours({ number, version }) {
  honours = { feats: [], tonight: [], version };
  const found = await request(`/history/${number}/honours`);
  if (found.error || honours.version !== version) return;
  honours = { ...found, version };
  repaint();
  dispatchEvent(new CustomEvent("announcement", { detail: honours.feats.map(({ text }) => text) }));
}
