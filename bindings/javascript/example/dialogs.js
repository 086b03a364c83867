// The dialogs that start a game, paste one, and copy one out.
/** @import { Controller } from "./controller.js" */
import { addressWith } from "./address.js";
import { element, find, say } from "./dom.js";
import { parseLevel } from "./opponent.js";
import { messageOf } from "./wording.js";

/** @param {number} level */
function describeLevel(level) {
    const names = ["First game", "Easy", "Medium", "Hard", "Very hard"];
    return `Level ${level} · ${names[Math.ceil(level / 2)] ?? "Extreme"}`;
}

/** @param {Controller} controller */
function setUpNewGame(controller) {
    const form = find("new-form", HTMLFormElement);
    const level = find("level", HTMLInputElement);
    const choice = (/** @type {string} */ name) => new FormData(form).get(name);
    const update = () => {
        level.ariaValueText = describeLevel(level.valueAsNumber);
        say("level-name", level.ariaValueText);
        find("strength", HTMLFieldSetElement).disabled = choice("opponent") !== "level";
        find("colours", HTMLFieldSetElement).disabled = choice("opponent") === "none";
    };
    form.oninput = update;
    element("new").onclick = element("challenge").onclick = () => {
        update();
        find("new-dialog", HTMLDialogElement).showModal();
    };
    form.onsubmit = () => {
        if (choice("opponent") === "none") {
            controller.newGame();
            return;
        }
        const isBlack = choice("colour") === "random" ? Math.random() < 0.5 : choice("colour") === "black";
        controller.newGame({
            colour: isBlack ? "white" : "black",
            level: choice("opponent") === "adaptive" ? "adaptive" : parseLevel(level.value),
        });
    };
}

/** @param {Controller} controller */
function setUpPaste(controller) {
    const dialog = find("paste-dialog", HTMLDialogElement);
    const box = find("game", HTMLTextAreaElement);
    const read = async () => {
        say("paste-problem", "");
        try {
            await controller.paste(box.value);
            dialog.close();
        } catch (error) {
            if (!dialog.open) dialog.showModal();
            say("paste-problem", `That game cannot be read: ${messageOf(error)}`);
        }
    };
    element("paste").onclick = () => {
        say("paste-problem", "");
        dialog.showModal();
        box.select();
    };
    element("paste-form").onsubmit = (event) => {
        event.preventDefault();
        void read();
    };
    document.addEventListener("paste", ({ clipboardData }) => {
        if (document.querySelector("dialog[open]")) return;
        box.value = clipboardData?.getData("text") ?? "";
        void read();
    });
}

/** @param {Controller} controller */
function setUpShare(controller) {
    const fields = { transcript: find("transcript", HTMLTextAreaElement), link: find("link", HTMLTextAreaElement) };
    element("share").onclick = () => {
        fields.transcript.value = controller.transcript;
        fields.link.value = addressWith(controller.address);
        say("copied", "");
        find("share-dialog", HTMLDialogElement).showModal();
    };
    for (const [name, field] of Object.entries(fields)) {
        element(`copy-${name}`).onclick = async () => {
            try {
                await navigator.clipboard.writeText(field.value);
                say("copied", `The ${name} is copied.`);
            } catch {
                // A page that is served without HTTPS has no clipboard.
                field.select();
                say("copied", `The ${name} is selected, for you to copy.`);
            }
        };
    }
}

/** @param {Controller} controller */
export function setUpDialogs(controller) {
    setUpNewGame(controller);
    setUpPaste(controller);
    setUpShare(controller);
    for (const dialog of document.querySelectorAll("dialog")) {
        dialog.querySelector(".close")?.addEventListener("click", () => { dialog.close(); });
    }
}
