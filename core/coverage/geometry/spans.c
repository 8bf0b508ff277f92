#include "coverage/geometry/spans.h"

/* Spans this near each other touch: the same edge of two polygons may be rounded differently. */
#define TOUCHING 1e-7

enum { LONGEST_INSERTION_SORT = 48 };

double gwi_area_of(const scan *scan, const spans *list)
{
    double area = 0;
    for (size_t i = 0; i < list->count; i++)
        area += span_area(scan, list->items[i]);
    return area;
}

static int by_start(const void *a, const void *b)
{
    const line_span *first = a, *second = b;
    return first->from != second->from ? ORDER(first->from, second->from)
                                       : ORDER(first->tag, second->tag);
}

static void sort_line(line_span *items, size_t count)
{
    if (count > LONGEST_INSERTION_SORT) {
        qsort(items, count, sizeof *items, by_start);
        return;
    }
    for (size_t i = 1, at; i < count; i++) {
        line_span item = items[i];
        for (at = i; at > 0 && items[at - 1].from > item.from; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

void gwi_sort_spans(gwi_run *run, spans *list)
{
    if (list->count < 2)
        return;
    int first = list->items[0].line, last = first;
    for (size_t i = 0; i < list->count; i++) {
        first = MIN(first, list->items[i].line);
        last = MAX(last, list->items[i].line);
    }
    size_t lines = (size_t)(last - first) + 1;
    size_t *starts = gwi_alloc_zeroed(run, lines + 1, sizeof *starts);
    line_span *sorted = gwi_alloc(run, list->count, sizeof *sorted);
    if (!starts || !sorted)
        return;
    for (size_t i = 0; i < list->count; i++)
        starts[list->items[i].line - first]++;
    for (size_t line = 0; line < lines; line++)
        starts[line + 1] += starts[line];
    for (size_t i = list->count; i-- > 0;)
        sorted[--starts[list->items[i].line - first]] = list->items[i];
    for (size_t line = 0; line < lines && gwi_tick(run, 8 * (starts[line + 1] - starts[line]));
         line++)
        sort_line(sorted + starts[line], starts[line + 1] - starts[line]);
    gwi_free(starts);
    gwi_free(list->items);
    *list = (spans){sorted, list->count, list->count};
}

void gwi_unite(gwi_run *run, spans *list)
{
    gwi_sort_spans(run, list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        line_span next = list->items[i], *last = kept ? &list->items[kept - 1] : NULL;
        if (last && last->line == next.line && next.from <= last->to + TOUCHING)
            last->to = MAX(last->to, next.to);
        else
            list->items[kept++] = next;
    }
    list->count = kept;
}

/* Drops the open spans that end at `along`, and returns the piece up to the next end. */
static line_span piece_from(spans *open, double along, overlap_rule rule)
{
    line_span piece = {.from = along, .to = FAR};
    size_t kept = 0;
    for (size_t i = 0; i < open->count; i++) {
        line_span span = open->items[i];
        if (span.to <= along)
            continue;
        open->items[kept++] = span;
        piece.line = span.line;
        piece.to = MIN(piece.to, span.to);
        piece.tag = rule == SUM_OF_TAGS ? piece.tag + span.tag : MAX(piece.tag, span.tag);
    }
    open->count = kept;
    return piece;
}

void gwi_overlay(gwi_run *run, spans *list, overlap_rule rule)
{
    spans pieces = {0}, open = {0};
    gwi_sort_spans(run, list);
    for (size_t i = 0; i < list->count && gwi_tick(run, 4 + 2 * open.count); i++) {
        const line_span *span = &list->items[i];
        double stop = i + 1 < list->count && span[1].line == span->line ? span[1].from : FAR;
        PUSH(run, &open, *span);
        for (double along = span->from; along < stop;) {
            line_span piece = piece_from(&open, along, rule);
            along = piece.to = MIN(piece.to, stop);
            if (open.count)
                PUSH(run, &pieces, piece);
        }
    }
    gwi_free(open.items);
    gwi_free(list->items);
    *list = pieces;
}

size_t gwi_span_after(const spans *tidy, int line, double along)
{
    size_t low = 0, high = tidy->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const line_span *span = &tidy->items[middle];
        if (span->line < line || (span->line == line && span->to <= along))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool starts_within(const spans *tidy, size_t i, line_span span)
{
    return i < tidy->count && tidy->items[i].line == span.line && tidy->items[i].from < span.to;
}

void gwi_add_inside(gwi_run *run, const spans *list, const spans *tidy, spans *out)
{
    for (size_t i = 0; i < list->count && gwi_tick(run, 16); i++) {
        line_span span = list->items[i];
        for (size_t j = gwi_span_after(tidy, span.line, span.from); starts_within(tidy, j, span);
             j++)
            PUSH(run, out,
                 (line_span){span.line, span.tag, MAX(span.from, tidy->items[j].from),
                             MIN(span.to, tidy->items[j].to)});
    }
}

void gwi_add_outside(gwi_run *run, const spans *list, const spans *tidy, spans *out)
{
    for (size_t i = 0; i < list->count && gwi_tick(run, tidy->count ? 16 : 2); i++) {
        line_span rest = list->items[i];
        for (size_t j = gwi_span_after(tidy, rest.line, rest.from); starts_within(tidy, j, rest);
             j++) {
            if (rest.from + TOUCHING < tidy->items[j].from)
                PUSH(run, out, (line_span){rest.line, rest.tag, rest.from, tidy->items[j].from});
            rest.from = tidy->items[j].to;
        }
        if (rest.from + TOUCHING < rest.to)
            PUSH(run, out, rest);
    }
}

void gwi_subtract(gwi_run *run, spans *list, spans *other)
{
    if (other->count) {
        spans rest = {0};
        gwi_unite(run, other);
        gwi_add_outside(run, list, other, &rest);
        gwi_free(list->items);
        *list = rest;
    }
    gwi_free(other->items);
    *other = (spans){0};
}

/* Union-find on the tags. A span's parent comes before it, so a root is its part's first span. */
static int root_of(line_span *items, int i)
{
    while (items[i].tag != i)
        i = items[i].tag = items[items[i].tag].tag;
    return i;
}

int gwi_tag_parts(gwi_run *run, spans *tidy)
{
    line_span *items = tidy->items;
    int count = (int)tidy->count, parts = 0;
    if (!gwi_tick(run, 6 * tidy->count))
        return 0;
    for (int i = 0, below = 0; i < count; i++) {
        line_span under = {items[i].line - 1, 0, items[i].from, items[i].to};
        items[i].tag = i;
        while (items[below].line < under.line ||
               (items[below].line == under.line && items[below].to <= under.from))
            below++;
        for (int j = below; starts_within(tidy, (size_t)j, under); j++) {
            int first = root_of(items, j), second = root_of(items, i);
            items[MAX(first, second)].tag = MIN(first, second);
        }
    }
    for (int i = 0; i < count; i++)
        items[i].tag = items[i].tag == i ? parts++ : items[items[i].tag].tag;
    return parts;
}
