// The text and buttons beside the board.
/** @import { Controller } from "./controller.js" */
import { isSettled } from "./analysis.js";
import { element, find, html, say } from "./dom.js";
import {
    addressVisitor, announce, colourNames, describeKind, describePass, describeValue, summarise,
} from "./wording.js";

/** @param {Controller} controller */
function drawPlayers({ game, isReplying }) {
    const { current, names } = game;
    for (const colour of /** @type {const} */ (["black", "white"])) {
        say(`${colour}-name`, names[colour] || colourNames[colour]);
        say(`${colour}-discs`, String(current.discs(colour)));
        element(colour).classList.toggle("to-move", !current.isOver && current.mover === colour);
    }
    say("turn", isReplying ? "Thinking…" : addressVisitor(game));
    element("turn").classList.toggle("result", current.isOver);
    say("note", describePass(current) || (current.position.opening ?? ""));
    element("note").classList.toggle("pass", current.position.followsPass);
    say("status", announce(current));
    // A new element starts the banner's animation again.
    const news = current.isOver ? addressVisitor(game) : describePass(current);
    if (element("banner").textContent !== news) element("banner").replaceChildren(news && html("span", {}, news));
}

/** @param {Controller} controller */
function drawAnalysis({ game: { current, names }, isAnalysing, isReplying, isReviewing }) {
    find("analysing", HTMLInputElement).checked = isAnalysing;
    element("analysis").classList.toggle("off", !isAnalysing);
    element("analysis").classList.toggle("thinking", isAnalysing && !isReplying && !isSettled(current));
    const value = isAnalysing ? current.value : undefined;
    say("value", value ? describeValue(value) : isAnalysing ? "…" : "Scores are hidden");
    say("kind", value ? describeKind(value) : "");
    element("kind").className = value?.kind ?? "";
    say("line", value?.pv.length ? `Best line: ${value.pv.join(" ")}` : "");
    say("whose", current.isOver ? "" : `Board scores: for ${colourNames[current.mover]}`);
    const { review } = current.end();
    element("graph").ariaBusy = String(isReviewing);
    say("summary", review ? summarise(review, names) : isReviewing ? "Reviewing the game…" : "");
}

/** @param {Controller} controller */
function drawButtons({ game: { root, current, opponent }, isAnalysing, offered, ownMove }) {
    const usable = {
        first: current.parent,
        back: current.parent,
        forward: current.children[0],
        last: current.children[0],
        best: offered.length > 0 && current.hints[0],
        "take-back": ownMove,
    };
    // `disabled` would drop the keyboard's focus.
    for (const [id, isUsable] of Object.entries(usable)) element(id).ariaDisabled = String(!isUsable);

    const shown = {
        best: isAnalysing,
        "take-back": opponent,
        "stop-playing": opponent,
        "side-line": current.sideLineStart(),
        "no-moves": !opponent && root.children.length === 0,
    };
    for (const [id, isShown] of Object.entries(shown)) {
        if (!isShown && element(id).contains(document.activeElement)) element("back").focus();
        element(id).hidden = !isShown;
    }
    say("stop-playing", current.isOver ? "Review game" : "Stop and review");
    element("stop-playing").classList.toggle("primary", current.isOver);
}

/** @param {Controller} controller */
export function drawPanel(controller) {
    drawPlayers(controller);
    drawAnalysis(controller);
    drawButtons(controller);
    say("problem", controller.problem);
}
