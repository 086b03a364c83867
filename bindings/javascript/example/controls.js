// Turns the buttons and keys that step through a game into commands.
/** @import { Controller } from "./controller.js" */
/** @import { GameNode } from "./game.js" */
import { element, find } from "./dom.js";

/** @type {{id: string, keys: string[], choose: (current: GameNode) => GameNode | undefined}[]} */
const steps = [
    { id: "first", keys: ["Home"], choose: (current) => current.path()[0] },
    { id: "back", keys: ["ArrowLeft", "PageUp"], choose: (current) => current.parent },
    { id: "forward", keys: ["ArrowRight", "PageDown"], choose: (current) => current.children[0] },
    { id: "last", keys: ["End"], choose: (current) => current.end() },
];

/** @param {Controller} controller */
export function setUpControls(controller) {
    for (const { id, choose } of steps) element(id).onclick = () => { controller.go(choose); };
    addEventListener("keydown", (event) => {
        const step = steps.find(({ keys }) => keys.includes(event.key));
        const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
        if (!step || isTaken || document.querySelector("dialog[open]")) return;
        event.preventDefault();
        controller.go(step.choose);
    });

    element("best").onclick = () => { controller.playBest(); };
    element("take-back").onclick = () => { controller.takeBack(); };
    element("stop-playing").onclick = () => { controller.stopPlaying(); };
    element("promote").onclick = () => { controller.promoteSideLine(); };
    element("delete").onclick = () => { controller.deleteSideLine(); };
    const analysing = find("analysing", HTMLInputElement);
    analysing.onchange = () => { controller.setAnalysing(analysing.checked); };
}
