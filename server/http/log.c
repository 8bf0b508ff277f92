#include "http/exchange.h"

#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { TIME_SIZE = 40, PATIENCE_MILLISECONDS = 50 };

/* A slow reader is waited for, but one that has stalled must not stall the server as well. */
static bool log_has_room(void)
{
    static atomic_bool stalled;
    struct pollfd log = {STDERR_FILENO, POLLOUT, 0};
    stalled = poll(&log, 1, stalled ? 0 : PATIENCE_MILLISECONDS) <= 0;
    return !stalled;
}

static const char *time_now(char out[TIME_SIZE])
{
    struct timespec now;
    struct tm parts;
    clock_gettime(CLOCK_REALTIME, &now);
    size_t length = strftime(out, TIME_SIZE, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &parts));
    snprintf(out + length, TIME_SIZE - length, ".%03dZ", (int)(now.tv_nsec / 1000000));
    return out;
}

/* Percent-encodes what could end a JSON string, a field or a line. `out` is three times as long. */
static const char *escaped(const char *text, char *out)
{
    char *end = out;
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c > ' ' && *c <= '~' && *c != '"' && *c != '\\')
            *end++ = (char)*c;
        else
            end += snprintf(end, sizeof "%00", "%%%02X", *c);
    }
    *end = '\0';
    return out;
}

void log_event(const settings *settings, const char *event, const char *detail)
{
    char time[TIME_SIZE];
    if (!log_has_room())
        return;
    if ((log_style)settings->number[SET_LOG] == LOG_JSON)
        fprintf(stderr, "{\"time\":\"%s\",\"event\":\"%s\",\"message\":\"%s %s\"}\n",
                time_now(time), event, event, detail);
    else
        fprintf(stderr, "%s %s %s\n", time_now(time), event, detail);
}

bool log_exchange(const exchange *exchange, error_code outcome, double seconds)
{
    log_style style = (log_style)exchange->server->settings->number[SET_LOG];
    if (style == LOG_OFF || !log_has_room())
        return style == LOG_OFF;
    char time[TIME_SIZE], method[3 * sizeof exchange->method], target[3 * sizeof exchange->target];
    const char *code = error_kinds[outcome].name;
    escaped(exchange->method, method);
    escaped(exchange->target, target);
    if (style == LOG_TEXT)
        return 0 < fprintf(stderr, "%s %s %s %s %u %zu B %.3f ms%s%s\n", time_now(time),
                           exchange->id, method, target, exchange->status, exchange->reply_bytes,
                           seconds * 1000, *code ? " " : "", code);
    return 0 < fprintf(stderr,
                       "{\"time\":\"%s\",\"event\":\"request\",\"id\":\"%s\",\"method\":\"%s\","
                       "\"target\":\"%s\",\"status\":%u,\"bytes\":%zu,\"ms\":%.3f%s%s%s}\n",
                       time_now(time), exchange->id, method, target, exchange->status,
                       exchange->reply_bytes, seconds * 1000, *code ? ",\"code\":\"" : "", code,
                       *code ? "\"" : "");
}
