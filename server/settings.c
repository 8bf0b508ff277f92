#include "settings.h"

#include "base/text.h"
#include "machine.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define GIBIBYTE 1073741824.0

enum { DAY = 86400 };

const setting setting_table[SETTING_COUNT] = {
    [SET_LISTEN] = {"listen", "GRIDWARD_LISTEN", 0, 0, "127.0.0.1",
                    "HOST:PORT, or HOST with the port from PORT or else 8080", AN_ADDRESS},
    [SET_WORKERS] = {"workers", "GRIDWARD_WORKERS", 1, 1024, NULL,
                     "solving threads; by default the CPUs that may be used", A_COUNT},
    [SET_QUEUE] = {"queue", "GRIDWARD_QUEUE", 0, 100000, "256", "jobs that may wait", A_COUNT},
    [SET_TIMEOUT] = {"timeout", "GRIDWARD_TIMEOUT", 0.001, DAY, "30",
                     "for a request, from its request line", A_DURATION},
    [SET_IDLE_TIMEOUT] = {"idle-timeout", "GRIDWARD_IDLE_TIMEOUT", 0.001, DAY, "75",
                          "between requests on a kept connection", A_DURATION},
    [SET_MAX_CONNECTIONS] = {"max-connections", "GRIDWARD_MAX_CONNECTIONS", 1, 1000000, "4096",
                             "less where file descriptors are fewer", A_COUNT},
    [SET_DRAIN_DELAY] = {"drain-delay", "GRIDWARD_DRAIN_DELAY", 0, DAY, "0",
                         "after SIGTERM, in which only /ready changes", A_DURATION},
    [SET_LOG] = {"log", "GRIDWARD_LOG", 0, 0, NULL,
                 "text, json or off; by default text on a terminal, else json", A_LOG_STYLE},
    [SET_CORS_ORIGIN] = {"cors-origin", "GRIDWARD_CORS_ORIGIN", 0, 0, NULL,
                         "origins that browsers may call from, parted by commas, or *", ORIGINS},
    [SET_MAX_BODY] = {"max-body", "GRIDWARD_MAX_BODY", 1, 2 * GIBIBYTE - 1, "64MiB",
                      "the largest input", A_SIZE, .is_limit = true},
    [SET_MAX_CELLS] = {"max-cells", "GRIDWARD_MAX_CELLS", 1, GW_MAX_CELLS, "16777216",
                       "the largest board or map", A_COUNT, .is_limit = true},
    [SET_MAX_MEMORY] = {"max-memory", "GRIDWARD_MAX_MEMORY", 1,
                        (double)(SIZE_MAX >> 1 & 0xffffffffffff), NULL,
                        "for all bodies, jobs and replies; 1GiB, or half a cgroup's limit", A_SIZE,
                        .is_limit = true},
};

static const char *const log_styles[] = {
    [LOG_TEXT] = "text", [LOG_JSON] = "json", [LOG_OFF] = "off"};

setting_id find_setting(span flag, bool serving)
{
    for (setting_id id = 0; id < SETTING_COUNT; id++)
        if ((serving || setting_table[id].is_limit) && span_is(flag, setting_table[id].flag))
            return id;
    return SETTING_COUNT;
}

bool set_by_flag(settings *settings, setting_id id, const char *value, error *error)
{
    if (settings->text[id])
        return fail(error, REPEATED_PARAMETER, "--%s is given twice", setting_table[id].flag);
    settings->text[id] = value;
    return true;
}

/* An empty variable counts as unset. */
static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* K, Ki and KiB are all 1024. Returns 0 for what is no unit. */
static double bytes_in(span unit)
{
    static const char prefixes[] = "KMG";
    const char *prefix = strchr(prefixes, toupper((unsigned char)*unit.start++));
    bool known = prefix && (span_empty(unit) || span_is(unit, "i") || span_is(unit, "iB"));
    return known ? pow(1024, (double)(prefix - prefixes + 1)) : 0;
}

static bool read_count(span text, bool with_unit, double *number)
{
    span unit = text;
    while (!span_empty(unit) && is_digit(*unit.start))
        unit.start++;
    double factor = span_empty(unit) ? 1 : bytes_in(unit) * with_unit;
    int64_t count;
    bool read = span_to_count((span){text.start, unit.start}, &count);
    *number = (double)count * factor;
    return read && factor > 0;
}

static bool read_port(settings *settings, span text)
{
    int64_t port;
    return span_to_count(text, &port) && port <= UINT16_MAX &&
           snprintf(settings->port, sizeof settings->port, "%u", (uint16_t)port) > 0;
}

/* An IPv6 address has colons of its own, so with a port it stands in brackets. */
static bool read_address(settings *settings, span text)
{
    const char *colon = memrchr(text.start, ':', span_length(text));
    bool has_port = colon && (colon == span_find(text, ':') || colon[-1] == ']');
    span host = {text.start, has_port ? colon : text.end};
    if (span_starts(host, "[") && host.end[-1] == ']')
        host = (span){host.start + 1, host.end - 1};
    int64_t number;
    if (span_empty(host) || span_length(host) >= sizeof settings->host ||
        span_to_count(host, &number))
        return false;
    memcpy(settings->host, host.start, span_length(host));
    return !has_port || read_port(settings, (span){colon + 1, text.end});
}

static bool is_plain(span text)
{
    while (!span_empty(text) && *text.start > ' ' && *text.start <= '~')
        text.start++;
    return span_empty(text);
}

static bool are_origins(span list)
{
    if (span_is(list, "*"))
        return true;
    do {
        span origin = span_trim(take_until(&list, ','));
        span scheme = take_until(&origin, ':');
        if (span_empty(scheme) || !is_plain(scheme) || !span_starts(origin, "//"))
            return false;
        origin.start += 2;
        if (span_empty(origin) || !is_plain(origin) || span_find(origin, '/'))
            return false;
    } while (!span_empty(list));
    return true;
}

static bool read_setting(settings *settings, setting_id id, span text)
{
    const setting *setting = &setting_table[id];
    double *number = &settings->number[id];
    switch (setting->kind) {
    case AN_ADDRESS:
        return read_address(settings, text);
    case ORIGINS:
        return are_origins(text);
    case A_LOG_STYLE:
        for (size_t i = 0; i < COUNT_OF(log_styles); i++)
            *number = span_is(text, log_styles[i]) ? (double)i : *number;
        return span_is(text, log_styles[(int)*number]);
    default:
        return (setting->kind == A_DURATION ? read_decimal(text, number)
                                            : read_count(text, setting->kind == A_SIZE, number)) &&
               *number >= setting->least && *number <= setting->most;
    }
}

static bool fail_on_value(const setting *setting, bool by_flag, const char *text, error *error)
{
    static const char *const kinds[] = {
        [A_COUNT] = "an integer",
        [A_SIZE] = "a number of bytes (K, M or G may follow)",
        [A_DURATION] = "a number of seconds",
        [AN_ADDRESS] = "HOST or HOST:PORT, as in 127.0.0.1:8080",
        [A_LOG_STYLE] = "text, json or off",
        [ORIGINS] = "* or origins such as https://example.org, with no path",
    };
    char range[64] = "";
    if (setting->most > 0)
        snprintf(range, sizeof range, " from %.15g to %.15g", setting->least, setting->most);
    return fail(error, INVALID_PARAMETER, "%s%s must be %s%s, not %s", by_flag ? "--" : "",
                by_flag ? setting->flag : setting->variable, kinds[setting->kind], range,
                quote(span_of(text)).text);
}

static double machine_default(setting_id id)
{
    if (id == SET_WORKERS)
        return fmin(usable_cpus(&own_cgroups), setting_table[id].most);
    /* The other half is for connections, stacks, and what malloc keeps. */
    if (id == SET_MAX_MEMORY)
        return fmin(GIBIBYTE, memory_limit(&own_cgroups) / 2);
    if (id == SET_LOG)
        return isatty(STDERR_FILENO) ? LOG_TEXT : LOG_JSON;
    return 0;
}

static bool complete_port_and_token(settings *settings, error *error)
{
    const char *port = variable("PORT");
    if (!settings->port[0] && !read_port(settings, span_of(port ? port : "8080")))
        return fail(error, INVALID_PARAMETER, "PORT must be an integer from 0 to 65535, not %s",
                    quote(span_of(port)).text);
    /* An empty token is more likely a secret that failed to load than a wish for none. */
    settings->token = getenv("GRIDWARD_TOKEN");
    if (settings->token && (!*settings->token || !is_plain(span_of(settings->token))))
        return fail(
            error, INVALID_PARAMETER,
            "GRIDWARD_TOKEN must be printable ASCII with no spaces; for no token, unset it");
    return true;
}

bool complete_settings(settings *settings, bool serving, error *error)
{
    for (setting_id id = 0; id < SETTING_COUNT; id++) {
        const setting *setting = &setting_table[id];
        if (!serving && !setting->is_limit)
            continue;
        bool by_flag = settings->text[id] != NULL;
        const char *text = by_flag ? settings->text[id] : variable(setting->variable);
        settings->text[id] = text = text ? text : setting->fallback;
        if (!text)
            settings->number[id] = machine_default(id);
        else if (!read_setting(settings, id, span_of(text)))
            return fail_on_value(setting, by_flag, text, error);
    }
    return !serving || complete_port_and_token(settings, error);
}

limits limits_of(const settings *settings, budget *budget)
{
    budget->limit = size_setting(settings, SET_MAX_MEMORY);
    return (limits){(int64_t)settings->number[SET_MAX_CELLS], settings->number[SET_TIMEOUT],
                    budget};
}
