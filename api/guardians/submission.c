/* What the checker is sent: a board with its layers, and an answer in any of its forms. */
#include "guardians/guardians.h"

#include "base/text.h"

#include <inttypes.h>

static void compare_boards(placement_check *check, const gw_grid *answered)
{
    int width = gw_grid_width(answered);
    for (int row = 0; row < gw_grid_height(answered) && !check->ruling.verdict; row++) {
        if (!memcmp(gw_grid_row(answered, row), gw_grid_row(check->task.board.cells, row),
                    (size_t)(width + 63) / 64 * sizeof(uint64_t)))
            continue;
        int column = 0;
        while (gw_grid_get(answered, row, column) ==
               gw_grid_get(check->task.board.cells, row, column))
            column++;
        rule(&check->ruling, WRONG, "the board is changed at row %d, column %d, which is %s",
             row + 1, column + 1,
             gw_grid_get(check->task.board.cells, row, column) ? "a cell" : "removed");
    }
}

/* Takes the board that an answer shows, if any. Without a board, it becomes the task's. */
static void take_board(placement_check *check, gw_grid *answered)
{
    if (!check->task.board.cells) {
        check->task.board.cells = answered;
        return;
    }
    if (answered && !check->task.request->scope->error->code)
        compare_boards(check, answered);
    gw_grid_free(answered);
}

static bool read_king_out(placement_check *check, span text)
{
    span number = take_word(&text);
    int64_t claimed;
    if (span_empty(number))
        return rule(&check->ruling, MALFORMED, "the answer is empty");
    if (!span_to_count(number, &claimed) || (*number.start == '0' && span_length(number) > 1))
        return rule(&check->ruling, MALFORMED,
                    "the answer begins with %s, not with the number of guardians",
                    quote(number).text);
    const gw_grid *cells = check->task.board.cells;
    gw_grid *answered = NULL;
    answer_grid shape = {"G.#", cells ? gw_grid_height(cells) : 0, cells ? gw_grid_width(cells) : 0,
                         &check->guardians, &answered};
    bool read = read_answer_grid(check->task.request->scope, text, &shape, &check->ruling);
    take_board(check, answered);
    if (read && check->guardians && claimed != gw_grid_count(check->guardians))
        rule(&check->ruling, WRONG, "the count is %s, but the grid holds %" PRId64,
             quote(number).text, gw_grid_count(check->guardians));
    return read;
}

static bool read_json(placement_check *check, const input *answer)
{
    answered_placement answered = {0};
    bool read = read_json_placement(check->task.request->scope, answer, check->task.board.cells,
                                    &answered, &check->ruling);
    check->guardians = answered.guardians;
    take_board(check, answered.cells);
    return read;
}

static bool read_csv(placement_check *check, const input *answer)
{
    gw_grid *guardians = NULL;
    bool read = read_guardians(check->task.request->scope, answer, "answer", &check->task.board,
                               REFUSE_MISFITS, &guardians);
    if (read)
        check->guardians = guardians;
    else
        gw_grid_free(guardians);
    return read;
}

/* Reads an answer that is no king.out. What would be a 400 in a layer is a verdict here. */
static bool read_as_layer(placement_check *check, const input *body,
                          bool (*read)(placement_check *, const input *))
{
    request *request = check->task.request;
    error *error = request->scope->error;
    input answer;
    bool done = open_layer(request, body, "answer", &answer) && read(check, &answer);
    input_close(&answer);
    if (done || error_kinds[error->code].status != 400)
        return done;
    return rule(&check->ruling, MALFORMED, "%s", withdraw(error).detail);
}

/* A king.out is not opened as a layer is, since it must be read as it was written. */
static bool read_part(placement_check *check, const input *body, span part)
{
    const task *task = &check->task;
    bool must_be_king_out = task->request->host.is_judge && !task_is_ranged(task);
    if (!must_be_king_out && holds_json(part))
        return read_as_layer(check, body, read_json);
    if (!must_be_king_out && holds_positions(part))
        return read_as_layer(check, body, read_csv);
    return read_king_out(check, without_bom(part));
}

static bool read_answer(placement_check *check, const input *body)
{
    const request *request = check->task.request;
    const buffer *part = request_part(request, "answer");
    const json_t *member = layer_member(body, "answer");
    if (part && member)
        return fail(request->scope->error, REPEATED_PARAMETER,
                    "answer is given twice; give it once");
    if (part)
        return read_part(check, body, buffer_span(part));
    if (json_is_string(member))
        return read_king_out(check, without_bom(json_span(member)));
    if (json_is_array(member) || json_is_object(member))
        return read_as_layer(check, body, read_json);
    return fail(request->scope->error, member ? INVALID_PARAMETER : MISSING_PARAMETER,
                "answer must be the text of a king.out, a JSON reply, its grid, or positions");
}

static bool is_bare_reply(const request *request, const input *body)
{
    return !has_layer(request, body, "answer") && json_object_get(body->json, "guardians");
}

/* An answer that comes alone implies its board, which no parameter can then help to read. */
static bool refuse_reading_parameters(const request *request)
{
    static const parameter *const reading[] = {READING_PARAMETERS, NULL};
    for (size_t i = 0; reading[i]; i++)
        if (is_given(&request->arguments, reading[i]))
            return fail(request->scope->error, CONFLICTING_PARAMETERS,
                        "%s needs a JSON body with a grid", reading[i]->name);
    return true;
}

static bool read_bare_answer(placement_check *check, const input *body)
{
    task *task = &check->task;
    if (!body->json && !holds_json(body->text) &&
        may_have_lost_line_ends(body->text, task->request->labelled_as_form))
        return fail_on_line_ends(task->request->scope->error);
    return refuse_reading_parameters(task->request) &&
           (body->json ? read_json(check, body) : read_king_out(check, body->text)) &&
           (!task->board.cells || task_read_layers(task, body));
}

static bool read_open_body(placement_check *check, const input *body)
{
    task *task = &check->task;
    if (is_bare_reply(task->request, body))
        return read_bare_answer(check, body);
    return task_read_board(task, body) && task_read_layers(task, body) && read_answer(check, body);
}

/* Only an object has a place for an answer beside a board. */
static bool holds_object(span bytes)
{
    const char *brace = span_find(bytes, '{');
    return holds_json(bytes) && brace && !span_find((span){bytes.start, brace}, '[');
}

bool read_submission(placement_check *check)
{
    request *request = check->task.request;
    span bytes = buffer_span(&request->body);
    if (!request_part(request, "answer") && !holds_object(bytes))
        return read_bare_answer(check, &(input){.text = without_bom(bytes)});
    input body;
    bool read = open_body(request, &body) && read_open_body(check, &body);
    input_close(&body);
    return read;
}
