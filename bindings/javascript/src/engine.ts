import type { Spawn } from "./messages.js";
import { OutflankError, Runner } from "./runner.js";
import type {
    Analysis, AnalyzeOptions, Hint, HintOptions, Move, MoveOptions, Operation, Position, ProgressOf, Query, Replies,
    SearchReply, Settings, SolveOptions, Watch,
} from "./types.js";

/** The engine checks every name and value, so nothing is checked here. */
function requestText(query: Query & { progress?: boolean }): string {
    const settings = Object.entries(query.settings ?? {}).map(([name, value]): [string, unknown] => [
        name.replace(/(?<=[a-z])[A-Z]/g, (capital) => `-${capital.toLowerCase()}`),
        value ?? undefined,
    ]);
    return JSON.stringify({ ...query, settings: Object.fromEntries(settings) }, (_, value: unknown) => {
        // JSON has no big integers, and would turn NaN into null, which means the default.
        if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
        return typeof value === "string" ? value.toWellFormed() : value;
    });
}

/** A listener to whole replies that passes one part of each to `listener`, if there is one. */
function hearing<Reply, Part>(
    part: (reply: Reply) => Part,
    listener: ((part: Part) => void) | undefined,
): ((reply: Reply) => void) | undefined {
    if (!listener) return undefined;
    return (reply) => {
        listener(part(reply));
    };
}

export async function startRunner(spawn: Spawn, module: WebAssembly.Module, settings: Settings): Promise<Runner> {
    const runner = new Runner(spawn, module, requestText({ settings }));
    try {
        // If the settings are bad, this is refused.
        await runner.run(requestText({ op: "version" }));
        return runner;
    } catch (error) {
        runner.close();
        throw error;
    }
}

/**
 * Answers questions on positions, in a worker of its own. It keeps no game. Calls take turns, so for searches side by
 * side make several engines. Bad input rejects with an `OutflankError`.
 */
export class EngineCalls {
    readonly #runner: Runner;

    protected constructor(runner: Runner) {
        this.#runner = runner;
    }

    /** The best moves, best first. A forced pass is a move, and a finished game has none. */
    async hint(position?: Position, options: HintOptions = {}): Promise<Hint[]> {
        const { moves, ...rest } = options;
        return this.#rate({ op: "hint", position, moves }, rest);
    }

    /** As `hint`, with exact scores, or with `wld` proven signs. */
    async solve(position?: Position, options: SolveOptions = {}): Promise<Hint[]> {
        const { moves, wld, ...rest } = options;
        return this.#rate({ op: "solve", position, moves, wld }, rest);
    }

    /** What the engine would play, with the level's noise and the book's randomness. In a finished game, `pass`. */
    async move(position?: Position, options: MoveOptions = {}): Promise<Move> {
        const { signal, onProgress, ...settings } = options;
        const watch = { signal, onProgress: hearing((reply: Replies["move"]) => reply.move, onProgress) };
        return (await this.query({ op: "move", position, settings }, watch)).move;
    }

    /** Judges every move of one game, which is text in any format that Outflank reads. */
    async analyze(game: string, options: AnalyzeOptions = {}): Promise<Analysis> {
        const { signal, onProgress, ...settings } = options;
        return this.query({ op: "analyze", position: game, settings }, { signal, onProgress });
    }

    /** The legal moves: just `pass` if that is forced, and none once the game is over. */
    async legal(position?: Position): Promise<Move[]> {
        return (await this.query({ op: "legal", position })).legal;
    }

    /** The whole reply to a JSON request. It has what the other calls leave out, such as the board and the nodes. */
    async query<Op extends Operation = "hint">(
        query: Query<Op>,
        { signal, onProgress }: Watch<ProgressOf<Op>> = {},
    ): Promise<Replies[Op]> {
        // Where a search can be stopped only by ending its worker, its last iteration is the answer.
        const progress = signal !== undefined || onProgress !== undefined;
        const reply = await this.#runner.run(requestText({ ...query, progress }), {
            signal,
            onPartial: hearing((partial: object) => partial as ProgressOf<Op>, onProgress),
            isPartialAnAnswer: query.op !== "analyze",
        });
        return reply as Replies[Op];
    }

    /** Ends the worker and frees its memory. Unanswered calls reject. An idle engine does not keep Node alive. */
    close(): void {
        this.#runner.close();
    }

    async #rate(query: Query<"hint" | "solve">, options: Settings & Watch<Hint[]>): Promise<Hint[]> {
        const { signal, onProgress, ...settings } = options;
        const watch = { signal, onProgress: hearing((reply: SearchReply) => reply.moves, onProgress) };
        return (await this.query({ ...query, settings }, watch)).moves;
    }
}
