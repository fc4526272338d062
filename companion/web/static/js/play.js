// The page: shows the table whenever it changes.
import { stayAwake } from "./awake.js";
import { onBack } from "./base/back.js";
import { prepareBitmaps } from "./felt/bitmaps.js";
import { showCamera } from "./camera.js";
import { showFirstMinute } from "./cameras/chooser.js";
import { showCounting } from "./company/counting.js";
import { isARobotsTurn } from "./company/robots.js";
import { change, connect, now, on, play } from "./connection.js";
import { showControls } from "./controls/controls.js";
import { closeDialogs, openDialog, toast } from "./dialog.js";
import { afterPainting, byId, el, hide } from "./dom.js";
import { present } from "./felt/drama.js";
import { showHand } from "./felt/hand.js";
import { openRules, showLibrary } from "./library/library.js";
import { showRecent } from "./mending/log.js";
import { showMissed } from "./mending/missed.js";
import { openMenu } from "./menu/menu.js";
import { chances } from "./base/preferences.js";
import { keepMeasuring } from "./felt/pinned.js";
import { victory } from "./felt/victory.js";
import { ask, request } from "./requests.js";
import { update } from "./base/sketch.js";
import { setUpSound } from "./felt/sounds.js";
import { refitStage, showChances, showStage } from "./felt/stage.js";
import { showClock, showTurn } from "./felt/turn.js";
import { setUpVoice } from "./voice/by-ear.js";
import { callOut } from "./voice/croupier.js";
import { _ } from "./words.js";

const onATv = document.body.classList.contains("tv");

let screen;
let forgetBack;
let noticesShown;
let keptBack; // The follow-up that would give away a sum.

function showScreen(name, isGoingBack) {
  const from = screen;
  if (from !== name) forgetBack?.();
  if (from && from !== name && now.table.game && !onATv && !isGoingBack) forgetBack = onBack(() => showScreen(from, true));
  if (name === "library" && screen !== name) showLibrary();
  screen = document.body.dataset.screen = name;
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== name;
  if (now.live) showFirstMinute();
  scrollTo(0, 0);
  showBar(now.table);
  refitStage();
}

const openLibrary = () => showScreen("library");

function showBar({ game, name, round, last_round: last, simulated, can_undo, can_redo, over }) {
  const playing = screen === "game";
  const count = last > 1 ? _("Round {round} of {last}", { round, last }) : round > 1 ? _("Round {round}", { round }) : "";
  update(byId("title"), playing ? name : "Dice Companion");
  update(byId("round"), playing && round > 0 && !over && count);
  hide(byId("simulated"), !(playing && simulated));
  hide(byId("back-to-game"), playing || !game);
  byId("undo").disabled = !can_undo;
  byId("redo").disabled = !can_redo;
  byId("pause").disabled = over;
}

function showTable(table, before, reconnected) {
  const sameGame = Boolean(before) && table.number === before.number;
  if (!sameGame) {
    closeDialogs();
    showScreen(table.game ? "game" : onATv ? "waiting" : "library");
  }
  document.body.dataset.version = table.version;
  if (!sameGame) keptBack = null;
  if (!table.game) return showCounting(false), stayAwake(false);
  showBar(table);
  showTurn(table);
  showStage(table, { send: onATv ? null : play, victory: () => victory(table, !onATv) });
  if (onATv || !now.live) showHand(table);
  else showControls(openLibrary);
  if (table.over && !before?.over) scrollTo(0, 0);
  const since = keptBack ? keptBack.since : before;
  keptBack = { since, reconnected };
  followUpUnlessCounting();
}

function followUpUnlessCounting() {
  if (!keptBack || showCounting(!onATv)) return;
  const [{ since, reconnected }, { table }] = [keptBack, now];
  keptBack = null;
  afterPainting(() => followUp(table, since, reconnected));
}

/** What nobody needs in the frame that shows the move. */
function followUp(table, before, reconnected) {
  if (table === now.table) {
    showRecent(table, !onATv);
    prepareBitmaps(table);
    wantChances();
    stayAwake(Boolean(table.prompt));
  }
  if (!before) return;
  const calls = table.mended ? [] : table.log.filter((call) => call.version > before.version);
  if (reconnected && !onATv) showMissed(before);
  else present(table, calls);
  callOut(table, before, reconnected);
}

function wantChances() {
  if (chances.isOn && now.table.prompt) request("/page/chances", {});
  else showChances(null);
}

function showLive(live) {
  if (now.table.game && isARobotsTurn(now.table)) showTurn(now.table); // It may have called for dice.
  showClock(live);
  followUpUnlessCounting();
  if (!onATv) showControls(openLibrary);
  if (location.search === "?keeper") welcomeTheKeeper();
  afterPainting(showAsides); // This news comes with every move.
}

/** Whoever has come for a keeper's rights is shown what they give. */
function welcomeTheKeeper() {
  history.replaceState(history.state, "", location.pathname);
  TAPS.menu();
  toast(_("This screen has a keeper’s rights."));
}

function showAsides() {
  const { live } = now;
  showChances(chances.isOn ? live.chances : null);
  byId("pause").setAttribute("aria-pressed", live.paused);
  if (!onATv) {
    showCamera(live);
    if (live.notices.length && !noticesShown) showNotices(live.notices);
  }
}

function showNotices(notices) {
  noticesShown = true;
  const dialog = openDialog(_("Please note"), () => notices.map((notice) => el("p", notice)));
  dialog.addEventListener("close", async () => {
    await ask("/page/notices-read", {});
    noticesShown = false;
  });
}

const onChancesToggled = () => (wantChances(), showLive(now.live));
const TAPS = {
  "back-to-game": () => showScreen("game"),
  undo: () => change("/page/undo"),
  redo: () => change("/page/redo"),
  pause: () => ask("/page/pause", { paused: !now.live.paused }),
  rules: () => openRules(now.table),
  menu: () => openMenu({ openLibrary, onChancesToggled }),
};

for (const [id, action] of Object.entries(TAPS)) byId(id).addEventListener("click", () => now.live && action());
// A button that was tapped gives up the focus, so that Enter goes to the game.
for (const id of ["undo", "redo"]) byId(id).addEventListener("click", ({ detail }) => detail && byId(id).blur());
document.addEventListener("visibilitychange", () => stayAwake(Boolean(now.table?.prompt)));
on("table", showTable);
on("live", showLive);
on("online", (online) => hide(byId("offline"), online));
setUpSound(byId("sound"));
setUpVoice(byId("voice"));
keepMeasuring();
connect();
