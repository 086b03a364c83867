import type { Job, Start } from "./messages.js";
import { serve } from "./serve.js";

const handle = serve((report) => {
    postMessage(report);
});
addEventListener("message", (event: MessageEvent<Start | Job>) => {
    handle(event.data);
});
