import type { Spawn } from "./messages.js";
import { Runner } from "./runner.js";
import type {
    Analysis, AnalyzeOptions, BookOptions, CallOptions, Hint, HintOptions, Move, MoveOptions, Operation, Position,
    ProgressOf, Query, Replies, Settings, SolveOptions, Turn, Watch,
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
        const { moves, only, ...rest } = options;
        return (await this.#search({ op: "hint", position, moves, only }, rest, (reply) => reply.moves)).moves;
    }

    /** As `hint`, with exact scores, or with `wld` proven signs. */
    async solve(position?: Position, options: SolveOptions = {}): Promise<Hint[]> {
        const { moves, only, wld, ...rest } = options;
        return (await this.#search({ op: "solve", position, moves, only, wld }, rest, (reply) => reply.moves)).moves;
    }

    /** What the engine would play, with the level's noise and the book's randomness. In a finished game, `pass`. */
    async move(position?: Position, options: MoveOptions = {}): Promise<Move> {
        return (await this.turn(position, options)).move;
    }

    /** As `move`, with the position after the move. */
    async turn(position?: Position, options: MoveOptions = {}): Promise<Replies["move"]> {
        const { clock, only, ...rest } = options;
        return this.#search({ op: "move", position, clock, only }, rest, (reply) => reply.move);
    }

    /** Plays the caller's move, and describes the position after it. An illegal move rejects. */
    async play(position: Position | undefined, move: Move, { priority, signal }: CallOptions = {}): Promise<Turn> {
        return this.query({ op: "play", position, move, priority }, { signal });
    }

    /** Judges the moves of one game, which is text in any format that Outflank reads. */
    async analyze(game: string, options: AnalyzeOptions = {}): Promise<Analysis> {
        const { turns, ...rest } = options;
        return this.#search({ op: "analyze", position: game, turns }, rest, (progress) => progress);
    }

    /** The legal moves: just `pass` if that is forced, and none once the game is over. */
    async legal(position?: Position, { priority, signal }: CallOptions = {}): Promise<Move[]> {
        return (await this.query({ op: "legal", position, priority }, { signal })).legal;
    }

    /** The name of the opening, or `null` if it has none. */
    async opening(position?: Position, { priority, signal }: CallOptions = {}): Promise<string | null> {
        return (await this.query({ op: "opening", position, priority }, { signal })).opening;
    }

    /** The book's moves, best first, and then its spare move. There are none if the book lacks the position. */
    async book(position?: Position, options: BookOptions = {}): Promise<Hint[]> {
        const { priority, signal, ...settings } = options;
        return (await this.query({ op: "book", position, priority, settings }, { signal })).moves;
    }

    /** The whole reply to a JSON request. It has what the other calls leave out, such as the board and the nodes. */
    async query<Op extends Operation = "hint">(
        query: Query<Op>,
        { signal, onProgress }: Watch<ProgressOf<Op>> = {},
    ): Promise<Replies[Op]> {
        // The queue is here and not in the worker, which gets one request at a time.
        if (query.op === "cancel_all") return { cancelled: this.cancelAll() } as Replies[Op];
        // Where a search can be stopped only by ending its worker, its last iteration is the answer.
        const progress = onProgress !== undefined || !this.#runner.canInterrupt;
        const reply = await this.#runner.run(requestText({ ...query, progress }), {
            signal,
            priority: query.priority,
            onPartial: hearing((partial: object) => partial as ProgressOf<Op>, onProgress),
            isPartialAnAnswer: query.op !== "analyze",
        });
        return reply as Replies[Op];
    }

    /**
     * Cancels every unanswered call, and returns their number. The running call resolves with the best that it has
     * found, and the waiting ones reject with an `AbortError`.
     */
    cancelAll(): number {
        return this.#runner.cancelAll();
    }

    /** Ends the worker and frees its memory. Unanswered calls reject. An idle engine does not keep Node alive. */
    close(): void {
        this.#runner.close();
    }

    /** `part` picks what the caller's `onProgress` hears of a partial reply. */
    async #search<Op extends Operation, Part>(
        query: Query<Op>,
        options: Settings & CallOptions & Watch<Part>,
        part: (partial: ProgressOf<Op>) => Part,
    ): Promise<Replies[Op]> {
        const { priority, signal, onProgress, ...settings } = options;
        return this.query({ ...query, priority, settings }, { signal, onProgress: hearing(part, onProgress) });
    }
}
