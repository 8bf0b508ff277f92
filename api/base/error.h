/* Why a request failed, in the terms of RFC 9457. */
#ifndef API_ERROR_H
#define API_ERROR_H

#include "base/span.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef enum error_code {
    NO_ERROR,
    UNKNOWN_PARAMETER,
    REPEATED_PARAMETER,
    MISSING_PARAMETER,
    INVALID_PARAMETER,
    CONFLICTING_PARAMETERS,
    INVALID_BOARD,
    INVALID_JSON,
    INVALID_MAP,
    INVALID_PLAN,
    LINE_ENDS_MISSING,
    INVALID_UPLOAD,
    INVALID_REQUEST,
    UNAUTHORIZED,
    NOT_FOUND,
    METHOD_NOT_ALLOWED,
    PRECONDITION_FAILED,
    BODY_TOO_LARGE,
    TOO_MANY_CELLS,
    TOO_MUCH_MEMORY,
    PICTURE_TOO_LARGE,
    PLAN_TOO_LARGE,
    TARGET_TOO_LONG,
    PINS_ATTACK,
    TOO_WIDE,
    UNREACHABLE,
    NO_PLACEMENT,
    WISH_UNMET,
    IMPOSSIBLE_MAP,
    NO_FLOOR,
    SHARE_UNMET,
    HEAD_TOO_LARGE,
    CANCELLED,
    INTERNAL_ERROR,
    QUEUE_FULL,
    MEMORY_FULL,
    CONNECTIONS_FULL,
    SHUTTING_DOWN,
    DEADLINE_PASSED,
    ERROR_CODE_COUNT
} error_code;

typedef struct error_kind {
    const char *name; /* stable: clients test it */
    unsigned status;
    const char *title;
} error_kind;

extern const error_kind error_kinds[ERROR_CODE_COUNT];

enum { DETAIL_SIZE = 512, ERROR_REPLY_SIZE = 2 * DETAIL_SIZE + 256 };

typedef struct error {
    error_code code;
    size_t line, column; /* from 1; 0 where the input has none */
    char detail[DETAIL_SIZE];
} error;

/* Records an error unless there is one already. Quote users' text. Returns false. */
bool fail(error *error, error_code code, const char *format, ...) PRINTF_LIKE(3);

/* The same, with the line and column of `place`, which points into `text`. */
bool fail_at(error *error, error_code code, span text, const char *place, const char *format, ...)
    PRINTF_LIKE(5);

/* Clears the record and returns its error, so that a clearer one can replace it. */
static inline error withdraw(error *recorded)
{
    error withdrawn = *recorded;
    *recorded = (error){0};
    return withdrawn;
}

/* Writes problem+json, or one line of text. It needs no budget. */
span error_write(const error *error, bool as_text, char out[ERROR_REPLY_SIZE]);

static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
