/* Answers the positions on stdin at the depth argv[1], a line each: the three best moves, as
 * MOVE SCORE KIND DEPTH, and then the reply to the same question in JSON. */
#include <outflank.h>
#include <stdio.h>
#include <string.h>

static int fail(void) {
    fprintf(stderr, "%s\n", outflank_error());
    return 1;
}

int main(int count, char** words) {
    static const char* const kinds[] = {"estimate", "book", "wld", "exact"};
    const char* const settings[] = {"depth", count > 1 ? words[1] : NULL, NULL};
    outflank_engine* engine = outflank_open(settings);
    if (!engine) return fail();
    printf("%s %s\n", outflank_version(), outflank_kernels());

    char position[256];
    while (fgets(position, sizeof position, stdin)) {
        position[strcspn(position, "\n")] = '\0';
        outflank_rated_move moves[3];
        const int found = outflank_hint(engine, position, moves, 3, NULL);
        if (found < 0) return fail();
        for (int i = 0; i < found; ++i)
            printf("%s %g %s %d ", moves[i].move, moves[i].score, kinds[moves[i].kind], moves[i].depth);

        char request[512];
        snprintf(request, sizeof request, "{\"position\":\"%s\",\"moves\":3}", position);
        char* reply = outflank_request(engine, request, NULL, NULL, NULL);
        if (!reply) return fail();
        puts(reply);
        outflank_free(reply);
    }
    outflank_close(engine);
    return 0;
}
