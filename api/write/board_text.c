/* A placement in characters: the judge's text, and JSON. */
#include "write/board.h"

void put_dominoes(const placement *placement, int row, int chunk, char glyphs[CHUNK],
                  const char by_side[4])
{
    put(glyphs, bits_at(placement->across, row, chunk, 0), (unsigned)by_side[0]);
    put(glyphs, bits_at(placement->across, row, chunk, -1), (unsigned)by_side[1]);
    put(glyphs, bits_at(placement->down, row, chunk, 0), (unsigned)by_side[2]);
    put(glyphs, bits_at(placement->down, row - 1, chunk, 0), (unsigned)by_side[3]);
}

static void paint_placement(const void *subject, int row, int chunk, char glyphs[CHUNK])
{
    const placement *placement = subject;
    memset(glyphs, '.', CHUNK);
    put(glyphs, ~gw_grid_row(placement->cells, row)[chunk], '#');
    put(glyphs, bits_at(placement->guardians, row, chunk, 0), 'G');
}

scene board_scene(const placement *placement)
{
    return scene_like(placement->cells, placement, paint_placement);
}

static void paint_defended(const void *subject, int row, int chunk, char glyphs[CHUNK])
{
    const placement *placement = subject;
    memset(glyphs, '.', CHUNK);
    put(glyphs, gw_grid_row(placement->coverage, row)[chunk], '+');
    put(glyphs, ~gw_grid_row(placement->cells, row)[chunk], '#');
}

bool write_coverage(buffer *out, const gw_grid *cells, const gw_grid *coverage)
{
    placement shown = {.cells = cells, .coverage = coverage};
    return write_key(out, "coverage") &&
           write_json_rows(out, scene_like(cells, &shown, paint_defended));
}

static void paint_certificate(const void *subject, int row, int chunk, char glyphs[CHUNK])
{
    const placement *placement = subject;
    const gw_grid *pins = placement->pins;
    memset(glyphs, '.', CHUNK);
    put(glyphs,
        bits_at(pins, row - 1, chunk, 0) | bits_at(pins, row + 1, chunk, 0) |
            bits_at(pins, row, chunk, -1) | bits_at(pins, row, chunk, 1),
        'x');
    put(glyphs, ~bits_at(placement->cells, row, chunk, 0), '#');
    put_dominoes(placement, row, chunk, glyphs, "><v^");
}

bool write_board_text(buffer *out, const placement *placement)
{
    return buffer_number(out, "", placement->count) && buffer_puts(out, "\n") &&
           write_text_rows(out, board_scene(placement));
}

static void write_summary(buffer *out, const placement *placement)
{
    write_count(out, "h", gw_grid_height(placement->cells));
    write_count(out, "w", gw_grid_width(placement->cells));
    write_count(out, "guardians", placement->count);
    int64_t pinned = placement->pins ? gw_grid_count(placement->pins) : 0;
    if (pinned)
        write_count(out, "pinned", pinned);
    if (placement->weighted)
        write_count(out, "weight", placement->value);
    if (placement->coverage) {
        write_count(out, "targets", placement->target_count);
        write_count(out, "defended", placement->defended);
    }
    write_flag(out, "optimal", placement->optimal);
    write_count(out, "bound", placement->bound);
    write_word(out, "method", placement->method);
    if (placement->ways)
        write_word(out, "ways", placement->ways);
}

bool write_board_json(buffer *out, const placement *placement)
{
    begin_reply(out);
    write_summary(out, placement);
    if (write_key(out, "grid"))
        write_json_rows(out, board_scene(placement));
    if (placement->with_positions)
        write_positions(out, placement->guardians);
    if (placement->with_coverage)
        write_coverage(out, placement->cells, placement->coverage);
    if (placement->across && write_key(out, "certificate"))
        write_json_rows(out, scene_like(placement->cells, placement, paint_certificate));
    return end_reply(out);
}
