import type { Job, Report, Start } from "./messages.js";
import instantiate, { type Instance } from "./outflank.js";

type Send = (report: Report) => void;

function call(instance: Instance, name: "_outflank_configure" | "_outflank_answer", request: string): string {
    const address = instance.stringToNewUTF8(request);
    if (address === 0) return JSON.stringify({ error: "the request is too large for the memory that is left" });
    const reply = instance.UTF8ToString(instance[name](address));
    instance._free(address);
    return reply;
}

async function start({ module, defaults, stop }: Start, send: Send): Promise<(job: Job) => void> {
    let isStopped = false;
    const instance = await instantiate({
        host: {
            isCancelled: () => isStopped || (stop !== undefined && Atomics.load(stop, 0) !== 0),
            sendPartial: (reply) => {
                send({ reply });
            },
        },
        instantiateWasm: (imports, receive) => {
            receive(new WebAssembly.Instance(module, imports));
        },
    });
    const refusal = call(instance, "_outflank_configure", defaults);
    return (job) => {
        isStopped = job.isStopped;
        send({ reply: refusal === "" ? call(instance, "_outflank_answer", job.request) : refusal });
    };
}

/** The worker's side. It returns the handler of the worker's messages. */
export function serve(send: Send): (message: Start | Job) => void {
    let started: Promise<(job: Job) => void>;
    const handle = async (message: Start | Job): Promise<void> => {
        if ("module" in message) await (started = start(message, send));
        else (await started)(message);
    };
    return (message) => {
        handle(message).catch((error: unknown) => {
            send({ failure: String(error) });
        });
    };
}
