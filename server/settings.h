/* Every setting, once. Each is a flag and a variable, and the flag wins. */
#ifndef SERVER_SETTINGS_H
#define SERVER_SETTINGS_H

#include "base/scope.h"

typedef enum setting_id {
    SET_LISTEN,
    SET_WORKERS,
    SET_QUEUE,
    SET_TIMEOUT,
    SET_IDLE_TIMEOUT,
    SET_MAX_CONNECTIONS,
    SET_DRAIN_DELAY,
    SET_LOG,
    SET_CORS_ORIGIN,
    SET_MAX_BODY,
    SET_MAX_CELLS,
    SET_MAX_MEMORY,
    SETTING_COUNT
} setting_id;

typedef enum setting_kind {
    A_COUNT,
    A_SIZE,
    A_DURATION,
    AN_ADDRESS,
    A_LOG_STYLE,
    ORIGINS
} setting_kind;

typedef struct setting {
    const char *flag, *variable;
    double least, most;
    const char *fallback; /* NULL where it depends on the machine */
    const char *help;
    setting_kind kind;
    bool is_limit; /* the commands that solve and check take it too */
} setting;

extern const setting setting_table[SETTING_COUNT];

typedef enum log_style { LOG_TEXT, LOG_JSON, LOG_OFF } log_style;

typedef struct settings {
    const char *text[SETTING_COUNT]; /* as given */
    double number[SETTING_COUNT];
    char host[256], port[8];
    const char *token; /* NULL for none */
} settings;

/* Returns SETTING_COUNT if no setting has this flag. Unless `serving`, only the limits count. */
setting_id find_setting(span flag, bool serving);

bool set_by_flag(settings *settings, setting_id id, const char *value, error *error);

/* Fills in the settings that no flag gave, and checks them. Unless `serving`, only the limits. */
bool complete_settings(settings *settings, bool serving, error *error);

static inline size_t size_setting(const settings *settings, setting_id id)
{
    return (size_t)settings->number[id];
}

/* Also gives `budget` its limit. */
limits limits_of(const settings *settings, budget *budget);

#endif
