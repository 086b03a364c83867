import { parentPort } from "node:worker_threads";

import { serve } from "./serve.js";

const handle = serve((report) => parentPort?.postMessage(report));
parentPort?.on("message", handle);
