/* Outflank, an Othello engine, for C and for any language that can call C.
 *
 * Text is UTF-8 and ends with a NUL. A position is a board, a transcript such as "f5d6c3", both, or the name
 * of an opening; "" is the start. A move is a square from "a1" to "h8", or "pass".
 *
 * An engine keeps no game, and any number of threads may use one at once. A call that fails returns NULL or
 * -1, and outflank_error() says why. After fork(), a child leaves its parent's engines alone and opens its
 * own. */
#ifndef OUTFLANK_H
#define OUTFLANK_H

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C. */
#ifdef __cplusplus
extern "C" {
#endif

typedef struct outflank_engine outflank_engine;

/* `settings` is NULL, or names and values in turn with a NULL after them: {"depth", "12", NULL}.
 * Besides the settings of a request, there are "database", a file of games, and "workers", the most searches
 * that run at once. Further searches wait, and start in the order of their priority. */
outflank_engine* outflank_open(const char* const* settings);

/* No call on the engine may still be running. Like the other calls that free, it accepts NULL. */
void outflank_close(outflank_engine* engine);

/* The cause of this thread's last failure. The text lasts until its next one. */
const char* outflank_error(void);

/* Cuts searches short. They still answer, with the best that they have. Wherever a call takes a stop, NULL
 * will do. */
typedef struct outflank_stop outflank_stop;

outflank_stop* outflank_stop_new(void);

/* Any thread may call this, but a signal handler may not. It holds for later searches with this stop too. */
void outflank_stop_request(outflank_stop* stop);

void outflank_stop_free(outflank_stop* stop);

/* What the engine would play, which in a finished game is "pass". The text is a constant. */
const char* outflank_move(const outflank_engine* engine, const char* position, const outflank_stop* stop);

typedef enum outflank_kind { OUTFLANK_ESTIMATE, OUTFLANK_BOOK, OUTFLANK_WLD, OUTFLANK_EXACT } outflank_kind;

typedef struct outflank_rated_move {
    const char* move; /* The text is a constant. */
    double score;     /* For the side to move: in discs, or in a classic strategy's own measure. */
    outflank_kind kind;
    int depth;
} outflank_rated_move;

/* Writes up to `count` moves, best first, and returns how many. A finished game has none. */
int outflank_hint(const outflank_engine* engine, const char* position, outflank_rated_move* moves, int count,
                  const outflank_stop* stop);

/* Hears a reply with "partial":true, on the thread that made the request. The text lasts for this call. */
typedef void (*outflank_listener)(const char* reply, void* context);

/* The general call: one JSON request, such as {"op":"solve","position":"...","progress":true}. It returns the
 * last reply, for outflank_free(). A request that is refused is answered too, by {"error":"..."}. Its
 * settings may name no file. `on_partial` may be NULL.
 *
 * "cancel" and "cancel_all" reach the engine's calls that were given the same `stop`, which may be NULL. */
char* outflank_request(const outflank_engine* engine, const char* request, const outflank_stop* stop,
                       outflank_listener on_partial, void* context);

void outflank_free(char* reply);

/* Such as "0.2.0". */
const char* outflank_version(void);

/* The search that this processor gets: "avx512", "avx2", "neon" or "portable". */
const char* outflank_kernels(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
