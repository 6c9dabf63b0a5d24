#include "formats/ldtk/ldtk.h"

#include "formats/json.h"
#include "formats/ldtk/import.h"
#include "formats/world.h"
#include "model/path.h"
#include "model/progress.h"

#define GLANCE 4096
#define LINEAR_GAP 48

/* A parsed file. That of a project is kept from one level to the next. */
typedef struct {
    HopNode node;
    HopArena arena;
    const json_t *root;
} Parsed;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parsed, hop_unref)

static void release_parsed(HopNode *node)
{
    hop_arena_clear(&((Parsed *)node)->arena);
}

static const HopNodeType parsed_type = {.release = release_parsed};

static gboolean recognises(const HopInput *input)
{
    gssize glance = (gssize)MIN(input->length, GLANCE);
    return input->text[strspn(input->text, " \t\r\n")] == '{' &&
           (g_strstr_len(input->text, glance, "\"LDtk Project JSON\"") ||
            g_strstr_len(input->text, glance, "\"jsonVersion\""));
}

static Parsed *parse(const char *text, gsize length, const char *path, GError **error)
{
    json_error_t failure;
    g_autoptr(Parsed) parsed = hop_node_new(&parsed_type, sizeof *parsed);
    hop_progress_expect((gint64)length);
    parsed->root = hop_json_load(&parsed->arena, text, length, 0, &failure);
    if (parsed->root)
        return g_steal_pointer(&parsed);
    g_autofree char *cause = g_utf8_make_valid(failure.text, -1);
    hop_fail(error, HOP_ERROR_INVALID, "%s", cause);
    hop_fail_at(error, path, MAX(failure.line, 0), MAX(failure.column, 0));
    return NULL;
}

static Parsed *parse_project(const HopInput *input, GError **error)
{
    if (input->memo && *input->memo && (*input->memo)->type == &parsed_type)
        return hop_ref(*input->memo);
    g_autoptr(Parsed) parsed = parse(input->text, input->length, input->path, error);
    if (!parsed)
        return NULL;
    if (!json_is_object(json_object_get(parsed->root, "defs"))) {
        hop_fail(error, HOP_ERROR_INVALID,
                 json_object_get(parsed->root, "layerInstances")
                     ? _("this is one level of an LDtk project; open the .ldtk file instead")
                     : _("this is not an LDtk project: it has no “defs”"));
        hop_fail_at(error, input->path, 0, 0);
        return NULL;
    }
    if (input->memo)
        hop_replace(input->memo, hop_ref(parsed));
    return g_steal_pointer(&parsed);
}

typedef struct {
    const json_t *level;
    const char *world; /* "" in a project of one */
    int x, y;
} Place;

static void place_levels(GArray *places, const json_t *world, gboolean is_named)
{
    const char *layout = hop_json_text(world, "worldLayout");
    gboolean is_row = g_str_equal(layout, "LinearHorizontal") || !*layout;
    gboolean is_column = g_str_equal(layout, "LinearVertical");
    int along = 0;
    HOP_JSON_EACH (level, json_object_get(world, "levels")) {
        Place place = {level, is_named ? hop_json_text(world, "identifier") : "",
                       hop_json_int(level, "worldX", 0), hop_json_int(level, "worldY", 0)};
        if (is_row || is_column) {
            place.x = is_row ? along : 0;
            place.y = is_row ? 0 : along;
            along += MAX(0, hop_json_int(level, is_row ? "pxWid" : "pxHei", 0)) + LINEAR_GAP;
            along = MIN(along, (int)HOP_MAX_REAL);
        }
        g_array_append_val(places, place);
    }
}

static GArray *list_places(const json_t *project)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(Place));
    const json_t *worlds = json_object_get(project, "worlds");
    place_levels(places, project, FALSE);
    HOP_JSON_EACH (world, worlds)
        place_levels(places, world, json_array_size(worlds) > 1);
    return places;
}

static GStrv list_parts(const HopInput *input, GError **error)
{
    g_autoptr(Parsed) project = parse_project(input, error);
    if (!project)
        return NULL;
    g_autoptr(GArray) places = list_places(project->root);
    GStrv names = g_new0(char *, places->len + 1);
    for (guint i = 0; i < places->len; i++) {
        const Place *place = &g_array_index(places, Place, i);
        names[i] = g_strconcat(place->world, *place->world ? "/" : "",
                               hop_json_text(place->level, "identifier"), NULL);
    }
    return names;
}

/* `own` gets the level's file, if it has one. */
static const json_t *load_level(const HopInput *input, const json_t *entry, Parsed **own,
                                GError **error)
{
    const char *relative = hop_json_text(entry, "externalRelPath");
    if (json_is_array(json_object_get(entry, "layerInstances")) || !*relative)
        return entry;
    g_autofree char *path = hop_path_resolve(input->folder, relative);
    g_autoptr(GBytes) bytes = hop_file_read(path, error);
    gsize length;
    const char *text = bytes ? hop_file_get_text(bytes, path, &length, error) : NULL;
    *own = text ? parse(text, length, path, error) : NULL;
    return *own ? (*own)->root : NULL;
}

static void note_what_stays(const json_t *project, GPtrArray *notes)
{
    const json_t *definitions = json_object_get(project, "defs");
    HOP_JSON_EACH (layer, json_object_get(definitions, "layers"))
        if (json_array_size(json_object_get(layer, "autoRuleGroups")))
            hop_note(notes,
                     _("the auto-layer rules of “%s” are not imported, only the tiles that they "
                       "placed"),
                     hop_json_text(layer, "identifier"));
    if (json_array_size(json_object_get(definitions, "entities")) ||
        json_array_size(json_object_get(definitions, "enums")))
        hop_note(notes, _("the definitions of entities and enums are not imported, only the "
                          "entities that are placed, with their values"));
}

static HopMap *read_level(const HopInput *input, GError **error)
{
    g_autoptr(Parsed) parsed = parse_project(input, error);
    if (!parsed)
        return NULL;
    const json_t *project = parsed->root;
    g_autoptr(GArray) places = list_places(project);
    if (!hop_check_part(input->part, (int)places->len, error)) {
        hop_fail_at(error, input->path, 0, 0);
        return NULL;
    }
    const Place *place = &g_array_index(places, Place, MAX(input->part, 1) - 1);
    g_autoptr(Parsed) own = NULL;
    const json_t *level = load_level(input, place->level, &own, error);
    if (!level)
        return NULL;
    HopMap *map = hop_ldtk_import_level(input, project, level, error);
    if (!map) {
        g_prefix_error(error, "%s: ", hop_json_text(place->level, "identifier"));
        hop_fail_at(error, input->path, 0, 0);
        return NULL;
    }
    hop_map_set_place(map, place->world, place->x, place->y, hop_json_int(level, "worldDepth", 0));
    note_what_stays(project, input->notes);
    return map;
}

const HopFormat hop_ldtk_format = {
    .name = "ldtk",
    .label = N_("LDtk project"),
    .extensions = HOP_CHOICES("ldtk", "ldtkl"),
    .recognises = recognises,
    .list_parts = list_parts,
    .read = read_level,
};
