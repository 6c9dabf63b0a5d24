/* A folder that LÖVE runs. The levels are in Tiled's Lua layout, so other loaders take them too. */
#include "export/engines.h"

#include "model/error.h"

static gboolean write_level(const HopLevelJob *job, GError **error)
{
    hop_note_undrawn(job->map, job->export->notes);
    return hop_lua_format.write(job->map, job->output, job->export->notes, error);
}

const HopEngine hop_love_engine = {
    {.name = "love", .label = N_("LÖVE game")}, "levels/", "lua", write_level,
    HOP_CHOICES("main.lua", "tilehop.lua"),
};
