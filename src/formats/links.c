#include "formats/links.h"

#include "formats/format.h"
#include "model/error.h"
#include "model/gids.h"
#include "model/instance.h"
#include "model/path.h"

struct HopLinks {
    GPtrArray *notes;
    GHashTable *tilesets, *templates, *images; /* by path; NULL for what could not be read */
    gint64 cells, objects;
    int depth;
};

static GHashTable *new_cache(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)hop_unref);
}

HopLinks *hop_links_new(GPtrArray *notes)
{
    HopLinks *links = g_new(HopLinks, 1);
    *links = (HopLinks){notes, new_cache(), new_cache(), new_cache()};
    return links;
}

void hop_links_free(HopLinks *links)
{
    g_hash_table_unref(links->tilesets);
    g_hash_table_unref(links->templates);
    g_hash_table_unref(links->images);
    g_free(links);
}

typedef gpointer (*Load)(const char *path, HopLinks *links, GError **error);

static gpointer load_tileset(const char *path, HopLinks *links, GError **error)
{
    return hop_load_linked_tileset(path, links, links->notes, error);
}

static gpointer load_template(const char *path, HopLinks *links, GError **error)
{
    return hop_load_linked_template(path, links, links->notes, error);
}

static gpointer load_image(const char *path, HopLinks *links, GError **error)
{
    return hop_image_open(path, error);
}

static gpointer fetch(HopLinks *links, GHashTable *cache, const char *path, Load load)
{
    gpointer found = NULL;
    if (g_hash_table_lookup_extended(cache, path, NULL, &found) || links->depth >= HOP_MAX_NESTING)
        return found;
    g_hash_table_insert(cache, g_strdup(path), NULL); /* what it meets if it names itself */
    g_autoptr(GError) error = NULL;
    links->depth++;
    found = load(path, links, &error);
    links->depth--;
    if (found)
        g_hash_table_insert(cache, g_strdup(path), found);
    else
        hop_note(links->notes, "%s", error->message);
    return found;
}

HopTileset *hop_links_dup_tileset(HopLinks *links, const char *path)
{
    HopTileset *tileset = hop_ref(fetch(links, links->tilesets, path, load_tileset));
    if (tileset)
        return tileset;
    g_autofree char *name = hop_path_dup_stem(path);
    tileset = hop_tileset_new();
    HOP_SET_STRING(tileset, source, path);
    HOP_SET_STRING(tileset, name, name);
    tileset->is_missing = TRUE;
    return tileset;
}

gboolean hop_links_measure_image(HopLinks *links, HopImage *image)
{
    if (image->data) {
        g_autoptr(GError) error = NULL;
        if (!hop_image_measure(image, &image->width, &image->height, &error))
            hop_note(links->notes, "%s", error->message);
        return !error;
    }
    const HopImage *real =
        *image->source ? fetch(links, links->images, image->source, load_image) : NULL;
    if (real) {
        HOP_SET(image, width, real->width);
        HOP_SET(image, height, real->height);
    }
    return real != NULL;
}

static void apply_below(HopLinks *links, HopMap *map, HopList **layers)
{
    for (guint i = 0; i < hop_list_length(*layers); i++) {
        HopLayer *layer = hop_list_edit(layers, i);
        HOP_FOREACH (HopObject, object, layer->objects) {
            const char *path = object->template_path;
            const HopTemplate *base =
                *path ? fetch(links, links->templates, path, load_template) : NULL;
            if (base)
                hop_object_inherit(hop_list_edit(&layer->objects, object_index), base, map);
        }
        apply_below(links, map, &layer->layers);
    }
}

void hop_links_apply_templates(HopLinks *links, HopMap *map)
{
    apply_below(links, map, &map->layers);
}

gboolean hop_links_count_cells(HopLinks *links, gint64 count, GError **error)
{
    return (links->cells += count) <= HOP_MAX_CELLS ||
           hop_fail(error, HOP_ERROR_LIMIT, _("the map is past the limit of %d cells"),
                    HOP_MAX_CELLS);
}

gboolean hop_links_count_objects(HopLinks *links, gint64 count, GError **error)
{
    return (links->objects += count) <= HOP_MAX_OBJECTS ||
           hop_fail(error, HOP_ERROR_LIMIT, _("the map is past the limit of %d objects"),
                    HOP_MAX_OBJECTS);
}

gboolean hop_tileset_is_embedded(const HopTileset *tileset)
{
    return !*tileset->source ||
           (tileset->is_edited && !tileset->is_missing && hop_path_is_builtin(tileset->source));
}
