#include "formats/pasted.h"

#include "formats/grid/grid.h"
#include "formats/level.h"
#include "model/error.h"

HopMap *hop_load_text(const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_strdup(text), strlen(text));
    g_autoptr(HopProject) project = hop_project_new();
    g_autoptr(HopLinks) links = hop_links_new(NULL);
    HopInput input = {
        .path = _("clipboard"), .folder = "/", .bytes = bytes, .project = project, .links = links};
    input.text = hop_file_get_text(bytes, input.path, &input.length, error);
    if (!input.text)
        return NULL;
    if (hop_level_format.recognises(&input))
        return hop_level_from_string(input.text, NULL, error);
    HopMap *map = hop_text_format.read(&input, error);
    if (map)
        hop_map_assign_ids(map);
    return map;
}
