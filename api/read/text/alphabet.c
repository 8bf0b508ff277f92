/* What the characters of a drawing mean, and a row of them. */
#include "read/text/alphabet.h"

static const struct {
    const char *cells, *removed;
    bool has_pins;
    const char *rule;
} dialects[] = {
    [DIGITS] = {"1", "0", false, "a board of 1 (cell) and 0 (removed) has no others"},
    [DOTS] = {".", "#", true,
              "a drawing uses . (cell), # (removed) and G (pin), or else only 1 and 0"},
    [MOVING_AI] = {".GS", "@OTW", false,
                   "a Moving AI map uses . G S (cells) and @ O T W (removed)"},
};

static void assign(alphabet *alphabet, span characters, meaning meaning)
{
    for (const char *c = characters.start; c < characters.end; c++)
        if (is_ascii(*c))
            alphabet->ascii[(unsigned char)*c] = (uint8_t)meaning;
}

alphabet alphabet_of(dialect dialect, span open)
{
    alphabet made = {.open = open, .rule = dialects[dialect].rule};
    memset(made.ascii, MEANS_NOTHING, sizeof made.ascii);
    if (!span_empty(open)) {
        memset(&made.ascii[' '], MEANS_REMOVED, '~' - ' ' + 1);
        made.rule = "a board is printable UTF-8";
    }
    assign(&made, span_of(dialects[dialect].removed), MEANS_REMOVED);
    assign(&made, span_of(dialects[dialect].has_pins ? "G" : ""), MEANS_PIN);
    assign(&made, span_empty(open) ? span_of(dialects[dialect].cells) : open, MEANS_CELL);
    return made;
}

dialect dialect_of_row(span row, span open)
{
    return span_empty(open) && (span_starts(row, "0") || span_starts(row, "1")) ? DIGITS : DOTS;
}

meaning meaning_of(const alphabet *alphabet, span character)
{
    if (is_ascii(*character.start) || span_empty(alphabet->open))
        return alphabet->ascii[(unsigned char)*character.start];
    return span_search(alphabet->open, character) ? MEANS_CELL : MEANS_REMOVED;
}

static bool pin(reader *reader, int row, int column)
{
    board *board = &reader->board;
    if (!board->pins && !scope_new_grid(reader->scope, gw_grid_height(board->cells),
                                        gw_grid_width(board->cells), &board->pins))
        return false;
    gw_grid_set(board->pins, row, column, true);
    return true;
}

/* The fast path: takes a whole word of ASCII characters that are all known and none a pin. */
static bool take_plain_word(const alphabet *alphabet, span *text, uint64_t *word)
{
    uint64_t bits = 0, seen = 0;
    if (span_length(*text) < 64)
        return false;
    for (int i = 64; i--;) {
        uint64_t meaning = alphabet->ascii[(unsigned char)text->start[i]];
        bits = 2 * bits + meaning;
        seen |= meaning;
    }
    if (seen > MEANS_CELL)
        return false;
    *word = bits;
    text->start += 64;
    return true;
}

bool read_character_row(reader *reader, const alphabet *alphabet, int row, span text, span *unknown)
{
    uint64_t *words = gw_grid_edit_row(reader->board.cells, row);
    int width = gw_grid_width(reader->board.cells), column = 0;
    *unknown = (span){text.start, text.start};
    while (column + 64 <= width && take_plain_word(alphabet, &text, &words[column / 64]))
        column += 64;
    for (; column < width && !span_empty(text); column++) {
        span character = take_sequence(&text);
        meaning meaning = meaning_of(alphabet, character);
        if (meaning == MEANS_NOTHING) {
            *unknown = character;
            return false;
        }
        if (meaning == MEANS_PIN && !pin(reader, row, column))
            return false;
        words[column / 64] |= (uint64_t)(meaning & 1) << column % 64;
    }
    return scope_tick(reader->scope, (size_t)width * 2);
}
