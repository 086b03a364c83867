// The page's state, and every command that changes it. It draws nothing.
/** @import { Engine, Move } from "outflank" */
/** @import { Game, GameNode, Opponent } from "./game.js" */
/** @import { Rules } from "./rules.js" */
import { formatAddress, parseAddress, showAddress } from "./address.js";
import { needsReview, rateMoves, reviewLine } from "./analysis.js";
import { otherColour } from "./game.js";
import { chooseMove, opponentName } from "./opponent.js";
import { messageOf } from "./wording.js";

export class Controller {
    /** Whether scores are searched for and shown. */
    isAnalysing = true;
    /** What went wrong with the last command, if anything did. */
    problem = "";
    /** Hears every change of state. */
    onChange = () => {};

    #rules;
    #searcher;
    /** Commands run one after another, so a key that is pressed during a paste applies to the pasted game. */
    #queue = Promise.resolve();
    #queued = 0;
    /**
     * What the searcher is doing.
     * @type {{node: GameNode, job: "reply" | "rate", stop: AbortController} | undefined}
     */
    #search;
    /** @type {AbortController | undefined} */
    #review;

    /**
     * @param {Rules} rules
     * @param {Engine} searcher
     * @param {Game} game
     */
    constructor(rules, searcher, game) {
        this.#rules = rules;
        this.#searcher = searcher;
        this.game = game;
    }

    /** Whether the position is about to change. */
    get isBusy() {
        return this.#queued > 0 || this.isReplying;
    }

    get isReplying() {
        return this.#search?.job === "reply";
    }

    get isReviewing() {
        return this.#review !== undefined;
    }

    /** The moves that the visitor may play. */
    get offered() {
        const { current, opponent } = this.game;
        return current.mover === opponent?.colour ? [] : current.position.legal;
    }

    /** The visitor's latest move against the engine. */
    get ownMove() {
        const { current, opponent } = this.game;
        return opponent && current.path().reverse().find(({ parent }) => parent && parent.mover !== opponent.colour);
    }

    /** The moves of the line in view. */
    get transcript() {
        return this.#rules.transcript(this.game.current.end());
    }

    get address() {
        return formatAddress(this.game, this.#rules);
    }

    /** @param {(current: GameNode) => GameNode | undefined} choose Picks the position to show, if there is one. */
    go(choose) {
        this.#run(() => {
            this.game.current = choose(this.game.current) ?? this.game.current;
        });
    }

    /** A move other than the game's next starts a side line. @param {Move} move */
    play(move) {
        this.#run(() => this.#play(move));
    }

    playBest() {
        this.#run(() => this.#play(this.game.current.hints[0]?.move));
    }

    takeBack() {
        this.#run(() => { this.#remove(this.ownMove); });
    }

    deleteSideLine() {
        this.#run(() => { this.#remove(this.game.current.sideLineStart()); });
    }

    promoteSideLine() {
        this.#run(() => { this.game.current.promote(); });
    }

    /** @param {boolean} isOn */
    setAnalysing(isOn) {
        this.isAnalysing = isOn;
        this.refresh();
    }

    /** Ends the game against the engine, and keeps its moves for study. */
    stopPlaying() {
        this.#run(() => {
            this.game.opponent = undefined;
            this.isAnalysing = true;
        });
    }

    /** @param {Opponent} [opponent] Without one, the visitor moves for both sides. */
    newGame(opponent) {
        this.#run(async () => {
            const game = await this.#rules.newGame();
            if (opponent) {
                game.opponent = opponent;
                game.names[opponent.colour] = opponentName(opponent);
                game.names[otherColour(opponent.colour)] = "You";
            }
            this.#open(game);
            showAddress(this.address, true);
        });
    }

    /** It rejects, and leaves the game as it was, if the text cannot be read. @param {string} text */
    paste(text) {
        return this.#enqueue(async () => {
            this.#open(await this.#rules.read(text));
            showAddress(this.address, true);
        });
    }

    /** Shows the game that is in the page's address. */
    openAddress() {
        const { hash } = location;
        this.#run(async () => {
            try {
                this.#open(await parseAddress(hash, this.#rules));
            } catch (cause) {
                throw new Error(`That link cannot be read: ${messageOf(cause)}`, { cause });
            }
        });
    }

    /** Starts the searches that the state calls for, and stops the others. */
    refresh() {
        this.#updateSearch();
        this.#updateReview();
        this.onChange();
    }

    /** @param {Game} game */
    #open(game) {
        this.#review?.abort();
        this.#review = undefined;
        this.game = game;
        this.isAnalysing = !game.opponent;
    }

    /** @param {Move | undefined} move */
    async #play(move) {
        if (move === undefined || !this.offered.includes(move)) return;
        let node = await this.#rules.play(this.game.current, move);
        // If the engine has answered this move before, it gives the same answer.
        while (node.mover === this.game.opponent?.colour && node.children[0]) node = node.children[0];
        this.game.current = node;
    }

    /** @param {GameNode | undefined} node */
    #remove(node) {
        node?.remove();
        this.game.current = node?.parent ?? this.game.current;
    }

    /** @param {() => void | Promise<void>} command */
    #enqueue(command) {
        ++this.#queued;
        this.problem = "";
        this.onChange();
        const done = this.#queue.then(command).finally(() => {
            if (--this.#queued > 0) return;
            showAddress(this.address, false);
            this.refresh();
        });
        this.#queue = done.catch(() => undefined);
        return done;
    }

    /** @param {() => void | Promise<void>} command */
    #run(command) {
        this.#reportFailure(this.#enqueue(command));
    }

    /** @param {Promise<void>} work @param {AbortSignal} [signal] Work that was cancelled has not failed. */
    #reportFailure(work, signal) {
        work.catch((/** @type {unknown} */ error) => {
            if (signal?.aborted) return;
            this.problem = messageOf(error);
            this.onChange();
        });
    }

    #wantedJob() {
        const { current, opponent } = this.game;
        if (current.isOver) return undefined;
        if (current.mover === opponent?.colour && current.children.length === 0) return "reply";
        return this.isAnalysing && !document.hidden ? "rate" : undefined;
    }

    #updateSearch() {
        const { current: node, opponent } = this.game;
        const job = this.#wantedJob();
        if (this.#search?.node === node && this.#search.job === job) return;
        this.#search?.stop.abort();
        this.#search = job && { node, job, stop: new AbortController() };
        if (!this.#search) return;
        const { signal } = this.#search.stop;
        const work = job === "reply" && opponent
            ? this.#reply(node, opponent, signal)
            : rateMoves(this.#searcher, node, signal, this.onChange);
        // After a failure, the next command tries again.
        work.catch(() => {
            if (!signal.aborted) this.#search = undefined;
        });
        this.#reportFailure(work, signal);
    }

    /** @param {GameNode} node @param {Opponent} opponent @param {AbortSignal} signal */
    async #reply(node, opponent, signal) {
        const move = await chooseMove(this.#searcher, this.#rules.history(node), opponent, signal);
        signal.throwIfAborted();
        await this.#enqueue(async () => {
            if (this.game.current !== node || !this.game.opponent) return;
            this.game.current = await this.#rules.play(node, move);
        });
    }

    #updateReview() {
        const { current } = this.game;
        if (this.#review || !this.isAnalysing || !needsReview(current)) return;
        const { signal } = (this.#review = new AbortController());
        const work = reviewLine(current.end(), this.transcript, signal, this.onChange).finally(() => {
            if (!signal.aborted) this.#review = undefined;
        });
        // Another line may have come into view meanwhile.
        this.#reportFailure(work.then(() => { this.refresh(); }), signal);
    }
}
