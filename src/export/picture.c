#include "export/export.h"

#include "model/error.h"
#include "render/png-writer.h"

static gboolean write_png(const HopMap *map, HopOutput *output, GPtrArray *notes, GError **error)
{
    return hop_png_write(map, NULL, output, error);
}

const HopFormat hop_png_format = {
    .name = "png",
    .label = N_("PNG picture"),
    .extensions = (const char *const[]){"png", NULL},
    .write = write_png,
};
