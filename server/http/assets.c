#include "http/routes.h"

#define BYTES(literal) (const unsigned char *)(literal), sizeof(literal) - 1
#define TYPE_yaml "application/yaml"
#define TYPE_html "text/html; charset=utf-8"
#define TYPE_css "text/css; charset=utf-8"
#define TYPE_js "text/javascript; charset=utf-8"
#define TYPE_svg "image/svg+xml"
#define TYPE_png "image/png"
#define TYPE_txt "text/plain; charset=utf-8"

/* server/embed.sh writes a row for each file. */
static const asset assets[] = {
#include "assets.inc"
};

const asset *find_asset(const char *path)
{
    for (const asset *asset = assets; asset < assets + COUNT_OF(assets); asset++)
        if (!strcmp(path, asset->path))
            return asset;
    return NULL;
}
