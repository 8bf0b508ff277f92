/* Prints the code's tables of routes, parameters, layers and problems as JSON, for the contract
 * test. */
#include "http/routes.h"

#include <jansson.h>

static json_t *describe(const parameter *parameter)
{
    static const char *const types[] = {[INTEGER] = "integer",
                                        [DECIMAL] = "number",
                                        [CHARACTERS] = "string",
                                        [JSON_TEXT] = "string"};
    double unit = parameter->kind == DECIMAL ? MILLION : 1;
    if (parameter->kind == BOOLEAN)
        return json_pack("{ss}", "type", "boolean");
    if (parameter->kind != CHOICE)
        return json_pack("{ss sf sf}", "type", types[parameter->kind], "least",
                         (double)parameter->least / unit, "most", (double)parameter->most / unit);
    json_t *choices = json_array();
    for (size_t i = 0; choice_at(parameter, i).name; i++)
        json_array_append_new(choices, json_string(choice_at(parameter, i).name));
    return json_pack("{so}", "choices", choices);
}

static json_t *describe_all(const operation *operation)
{
    json_t *taken = json_object();
    for (size_t i = 0; operation && operation->parameters[i]; i++)
        json_object_set_new(taken, operation->parameters[i]->name,
                            describe(operation->parameters[i]));
    return taken;
}

static json_t *name_layers(const operation *operation)
{
    json_t *names = json_array();
    for (const layer *layer = operation ? operation->layers : NULL; layer && layer->name; layer++)
        json_array_append_new(names, json_string(layer->name));
    return names;
}

int main(void)
{
    json_t *described = json_object(), *codes = json_array();
    for (route_id route = 0; route < ROUTE_COUNT; route++) {
        char name[64];
        snprintf(name, sizeof name, "%s %s", routes[route].method, routes[route].path);
        if (route != NO_ROUTE)
            json_object_set_new(described, name,
                                json_pack("{so so}", "parameters",
                                          describe_all(routes[route].operation), "layers",
                                          name_layers(routes[route].operation)));
    }
    /* A client that has left gets no reply. */
    for (error_code code = NO_ERROR + 1; code < ERROR_CODE_COUNT; code++)
        if (code != CANCELLED)
            json_array_append_new(codes, json_string(error_kinds[code].name));
    json_t *tables =
        json_pack("{so so ss}", "routes", described, "codes", codes, "version", GW_VERSION);
    int failed = json_dumpf(tables, stdout, 0);
    json_decref(tables);
    return failed;
}
