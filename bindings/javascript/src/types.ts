/** A square from `a1` to `h8`, with row 1 on top, or `pass`. */
export type Move = string;

/** A board, a transcript such as `f5d6c3`, both, `start`, or the name of an opening. */
export type Position = string;

export type Colour = "black" | "white";

/** Of a `wld` score only the sign is proven. */
export type Kind = "estimate" | "book" | "wld" | "exact";

/** The program's settings, with `moveTime` for `move-time` and so on. The first limit reached ends a search. */
export interface Settings {
    /** A difficulty from 0 to 12. It sets the limits, the noise and whether the book is used. */
    level?: number | "none";
    /** What chooses the moves. The default is `master`. `adaptive` needs the position as the game's moves. */
    strategy?: string;
    /** The most plies to look ahead. With no limit at all, a search takes about a second. */
    depth?: number | "none";
    /** The most seconds for a search. */
    moveTime?: number | "none";
    /** The most positions to visit. */
    nodes?: number | bigint | "none";
    /** Solve exactly from this many empty squares. */
    exactEmpties?: number | "auto";
    /** Solve for win, loss or draw from this many empty squares. */
    wldEmpties?: number | "auto";
    /** Weakens `move` by an error of about this many discs in each score. */
    noise?: number;
    /** From 0 to 100. At 50 `move` judges moves as a club player does, and at 100 as a beginner does. */
    naivety?: number;
    /** The order in which the classic strategies try moves. */
    moveOrder?: "scan" | "weights";
    /** The size of the transposition table in MiB, up to 1024. The default is 64. */
    hash?: number;
    /** Whether to use the opening book. */
    book?: boolean | "on" | "off";
    /** Only the best book moves, or also those two discs worse. */
    bookRandomness?: "low" | "medium" | "auto";
    /** What a proven draw in the book is worth to Black, in hundredths of a disc. */
    contempt?: number;
    /** Without a seed, `move` may differ from call to call. */
    seed?: number | bigint | "none";
}

/** Bytes of outflank.wasm, after any decompression. */
export interface LoadProgress {
    loaded: number;
    total: number;
}

export interface EngineOptions extends Settings {
    /** Where outflank.wasm is, if a bundler has not kept track of it. In Node it is a path or a `file:` URL. */
    wasmUrl?: string | URL;
    /**
     * Where worker.js is, on the page's own origin. It is needed only if the page's content security policy forbids
     * `blob:` workers, and a bundler has not kept track of the file. Node ignores it.
     */
    workerUrl?: string | URL;
    /**
     * Hears how much of outflank.wasm has arrived. The last report has `loaded` equal to `total`. If it throws,
     * `Engine.create` rejects with that error.
     */
    onLoadProgress?: (progress: LoadProgress) => void;
}

/** What every call takes. */
export interface CallOptions {
    /** A whole number, 0 by default. A higher one leaves the queue first, but never interrupts the running call. */
    priority?: number;
    /**
     * Cuts the search short, and the call resolves with the best found so far. A call that has not had its turn
     * yet has found nothing, and rejects with the signal's reason.
     */
    signal?: AbortSignal;
}

export interface Watch<Progress> extends Pick<CallOptions, "signal"> {
    /** Hears each finished iteration. If it throws, the search ends and the call rejects with that error. */
    onProgress?: (progress: Progress) => void;
}

export interface HintOptions extends Settings, CallOptions, Watch<Hint[]> {
    /** How many of the best moves to rate. The default is 1, or with `only` all of those. */
    moves?: number | "all";
    /** Rate only these moves. */
    only?: readonly Move[];
}

export interface SolveOptions extends HintOptions {
    /** Prove only win, loss or draw. */
    wld?: boolean;
}

/** The mover's time for the rest of the game. */
export interface Clock {
    seconds: number;
    /** The seconds that each move adds. */
    increment?: number;
}

export interface MoveOptions extends Settings, CallOptions, Watch<Move> {
    clock?: Clock;
    /** Choose among only these moves. */
    only?: readonly Move[];
}

export interface AnalyzeOptions extends Settings, CallOptions, Watch<AnalysisProgress> {
    /** Review only the moves that have these numbers. The first move is 1. */
    turns?: readonly number[];
}

export interface BookOptions extends Pick<Settings, "contempt">, CallOptions {}

export interface Hint {
    move: Move;
    /** In discs, for the side to move. */
    score: number;
    kind: Kind;
    depth: number;
    /** The best line. It starts with `move`, and includes passes. */
    pv: Move[];
}

export interface AnalyzedMove {
    number: number;
    colour: Colour;
    /** The board before the move. */
    board: string;
    move: Move;
    /** The move's value for its player. */
    score: number;
    kind: Kind;
    /** How many discs worse it is than `best`. */
    lost: number;
    best: Hint;
    /** Nobody chose the move, so nobody is charged for it. */
    dealt?: true;
}

export type PhaseLosses = Record<"opening" | "midgame" | "endgame", number>;

export interface Analysis {
    /** Always 1, because a call analyses one game. */
    game: number;
    players: [black: string, white: string];
    opening: string | null;
    /** What searched, and with what limits, such as `master at depth 20`. */
    searcher: string;
    moves: AnalyzedMove[];
    /** The value of the last position, for Black. */
    value: number;
    /** The kind of `value`. */
    kind: Kind;
    /** The number of the mistake by which the game turned, if one did. */
    turned: number | null;
    lost: [black: number, white: number];
    /** The same losses, by the phase of the game. */
    phases: [black: PhaseLosses, white: PhaseLosses];
    /** The analysis was cancelled, so some moves have had only a glance. */
    stopped?: true;
}

/** An analysis goes backwards through the game. */
export interface AnalysisProgress {
    /** How many moves and passes lead to the position. */
    plies: number;
    /** Its value for Black. */
    value: number;
    kind: Kind;
}

export interface SearchReply {
    /** 64 cells of `X`, `O` and `-`, a space, and the side to move. */
    board: string;
    moves: Hint[];
    /** Only in a finished game: the margin of the side to move. */
    score?: number;
    /** What searched, and with what limits. */
    searcher?: string;
    nodes: number;
    seconds: number;
    /** The search was cancelled. */
    stopped?: true;
}

export interface LegalReply {
    /** 64 cells of `X`, `O` and `-`, a space, and the side to move. */
    board: string;
    discs: [black: number, white: number];
    /** Just `pass` if that is forced, and none once the game is over. */
    legal: Move[];
    over: boolean;
    /** Only in a finished game: the margin of the side to move. */
    score?: number;
}

/** A move, and the position after it. Its `board` serves as the position of the next call. */
export interface Turn extends LegalReply {
    move: Move;
    /** The squares whose discs the move turned over. */
    flipped: Move[];
}

/** The reply to each kind of JSON request. */
export interface Replies {
    hint: SearchReply;
    solve: SearchReply;
    move: Turn & { stopped?: true };
    play: Turn;
    analyze: Analysis;
    legal: LegalReply;
    opening: { opening: string | null };
    book: { board: string; moves: Hint[] };
    cancel_all: { cancelled: number };
    version: { name: string; version: string };
}

export type Operation = keyof Replies;

/** What `onProgress` hears of a JSON request. */
export type ProgressOf<Op extends Operation> = Op extends "analyze" ? AnalysisProgress : Replies[Op];

/** A JSON request, as the program and its server take it. */
export interface Query<Op extends Operation = Operation> {
    op?: Op;
    position?: Position;
    move?: Move;
    moves?: number | "all";
    only?: readonly Move[];
    wld?: boolean;
    turns?: readonly number[];
    clock?: Clock;
    priority?: number;
    settings?: Settings;
}
