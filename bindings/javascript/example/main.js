// Loads the engine, and connects the controller to the views.
/** @import { LoadProgress } from "outflank" */
import { Engine } from "outflank";

import { BoardView } from "./board_view.js";
import { Controller } from "./controller.js";
import { setUpControls } from "./controls.js";
import { setUpDialogs } from "./dialogs.js";
import { element, find, say } from "./dom.js";
import { GraphView } from "./graph_view.js";
import { MovesView } from "./moves_view.js";
import { drawPanel } from "./panel_view.js";
import { setUpPreferences } from "./preferences.js";
import { Rules } from "./rules.js";
import { messageOf } from "./wording.js";

/** @param {LoadProgress} progress */
function showLoadProgress({ loaded, total }) {
    const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
    find("progress", HTMLProgressElement).value = loaded / total;
    say("loaded", `${megabytes(loaded)} of ${megabytes(total)} MB`);
}

async function createController() {
    say("loaded", "");
    try {
        // An engine answers one call at a time. With a second for the rules, the board never waits for a search.
        const [searcher, rules] = await Promise.all([
            Engine.create({ onLoadProgress: showLoadProgress }),
            Engine.create({ hash: 1 }).then((engine) => Rules.create(engine)),
        ]);
        return new Controller(rules, searcher, await rules.newGame());
    } catch (error) {
        say("loading-title", `The engine did not start: ${messageOf(error)}`);
        say("loaded", "Reload the page to try again.");
        element("progress").hidden = true;
        throw error;
    }
}

setUpPreferences();
// The empty board is drawn during the download. It is inert until there is a controller.
const board = new BoardView(element("board"), (move) => { controller.play(move); });
const controller = await createController();
const moves = new MovesView(element("moves"), (node) => { controller.go(() => node); });
const graph = new GraphView(element("graph"), (number) => {
    controller.go((current) => current.line()[number] ?? current.end());
});

controller.onChange = () => {
    const { game, isAnalysing, isBusy, offered } = controller;
    element("board").ariaBusy = String(isBusy);
    drawPanel(controller);
    board.draw(game.current, offered, isAnalysing ? game.current.hints : []);
    moves.draw(game, isAnalysing);
    graph.draw(game.current);
};
setUpControls(controller);
setUpDialogs(controller);
addEventListener("popstate", () => { controller.openAddress(); });
document.addEventListener("visibilitychange", () => { controller.refresh(); });
controller.openAddress();

element("loading").hidden = true;
for (const part of document.querySelectorAll("[inert]")) part.removeAttribute("inert");
