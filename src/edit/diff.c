#include "edit/diff.h"

#include "edit/align.h"
#include "edit/describe.h"
#include "edit/resize.h"
#include "model/error.h"
#include "model/merge.h"
#include "model/value.h"

typedef struct {
    HopDiff *diff;
    HopMapIndex old, new;
} Differ;

static void compare_chunks(const HopChunk *before, const HopChunk *after, const HopChunkIter *at,
                           HopCells *masks[], int counts[])
{
    HopChunk *found[HOP_N_CHANGE_KINDS] = {0};
    for (int i = hop_equal(before, after) ? HOP_CHUNK_CELLS : 0; i < HOP_CHUNK_CELLS; i++) {
        HopCell old = before ? before->cells[i] : 0, new = after ? after->cells[i] : 0;
        if (old == new)
            continue;
        HopChangeKind kind = !old ? HOP_ADDED : !new ? HOP_REMOVED : HOP_CHANGED;
        found[kind] = found[kind] ? found[kind] : hop_chunk_new(0);
        found[kind]->cells[i] = 1;
        counts[kind]++;
    }
    for (HopChangeKind kind = 0; kind < HOP_N_CHANGE_KINDS; kind++) {
        hop_cells_put_chunk(&masks[kind], at->column, at->row, found[kind]);
        hop_unref(found[kind]);
    }
}

void hop_cells_compare(const HopCells *before, const HopCells *after,
                       HopCells *masks[HOP_N_CHANGE_KINDS], int counts[HOP_N_CHANGE_KINDS])
{
    for (HopChunkIter at = {before}; hop_chunk_iter_next(&at);)
        compare_chunks(at.chunk, hop_cells_get_chunk(after, at.column, at.row), &at, masks, counts);
    for (HopChunkIter at = {after}; hop_chunk_iter_next(&at);)
        if (!hop_cells_get_chunk(before, at.column, at.row))
            compare_chunks(NULL, at.chunk, &at, masks, counts);
}

G_GNUC_PRINTF(3, 4)
static void say(HopDiff *diff, gconstpointer record, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments), *subject = hop_describe(record);
    va_end(arguments);
    g_ptr_array_add(diff->lines, g_strdup_printf(_("%s: %s"), subject, text));
}

static gboolean say_differences(HopDiff *diff, gconstpointer before, gconstpointer after)
{
    g_autoptr(GArray) details = hop_describe_differences(diff->map, before, after);
    for (guint i = 0; i < details->len; i++) {
        const HopDetail *detail = &g_array_index(details, HopDetail, i);
        if (detail->before && detail->after)
            say(diff, after, _("%s changed from %s to %s"), detail->what, detail->before,
                detail->after);
        else if (detail->after && !g_str_equal(detail->after, "…"))
            say(diff, after, _("%s added as %s"), detail->what, detail->after);
        else
            say(diff, after,
                detail->after    ? _("%s added")
                : detail->before ? _("%s removed")
                                 : _("%s changed"),
                detail->what);
    }
    return details->len > 0;
}

static void mark(HopDiff *diff, HopChangeKind kind, int layer, const HopCells *cells,
                 const HopObject *object)
{
    HopDiffMark added = {kind, layer, hop_ref(cells), hop_ref(object)};
    g_array_append_val(diff->marks, added);
}

static void diff_cells(HopDiff *diff, const HopLayer *layer, const HopCells *before,
                       const HopCells *after)
{
    HopCells *masks[HOP_N_CHANGE_KINDS] = {0};
    int counts[HOP_N_CHANGE_KINDS] = {0};
    hop_cells_compare(before, after, masks, counts);
    for (HopChangeKind kind = 0; kind < HOP_N_CHANGE_KINDS; kind++) {
        g_autoptr(HopCells) mask = masks[kind];
        int count = counts[kind];
        if (!count)
            continue;
        HopRect area = hop_cells_bounds(mask);
        int x = area.x, y = area.y;
        g_autofree char *place = count == 1
                                     ? g_strdup_printf(_("at %d,%d"), x, y)
                                     : g_strdup_printf(_("between %d,%d and %d,%d"), x, y,
                                                       x + area.width - 1, y + area.height - 1);
        say(diff, layer,
            /* Translators: here and in the next two, %s is “at 1,2” or “between 1,2 and 3,4”. */
            kind == HOP_ADDED ? ngettext("%d cell painted %s", "%d cells painted %s", count)
            : kind == HOP_REMOVED
                ? ngettext("%d cell erased %s", "%d cells erased %s", count)
                : ngettext("%d cell repainted %s", "%d cells repainted %s", count),
            count, place);
        mark(diff, kind, layer->id, mask, NULL);
    }
}

static void say_moved(Differ *differ, gconstpointer record, int home)
{
    g_autofree char *name =
        hop_describe(home ? hop_by_id(differ->new.layers, home) : differ->diff->map);
    say(differ->diff, record, _("moved into: %s"), name);
}

static void say_placed(HopDiff *diff, HopChangeKind kind, const HopLayer *layer,
                       const HopObject *object)
{
    g_autoptr(GString) place = g_string_new(NULL);
    hop_append_real(place, object->x);
    g_string_append_c(place, ',');
    hop_append_real(place, object->y);
    say(diff, object, kind == HOP_ADDED ? _("added at %s") : _("removed from %s"), place->str);
    mark(diff, kind, layer->id, NULL, object);
}

static void diff_objects(Differ *differ, const HopLayer *before, const HopLayer *after)
{
    HOP_FOREACH (HopObject, old, before ? before->objects : NULL)
        if (!hop_by_id(differ->new.objects, old->id))
            say_placed(differ->diff, HOP_REMOVED, before, old);
    HOP_FOREACH (HopObject, object, after ? after->objects : NULL) {
        const HopObject *old = hop_by_id(differ->old.objects, object->id);
        gboolean has_moved = old && hop_home_of(differ->old.object_homes, old->id) != after->id;
        if (has_moved)
            say_moved(differ, object, after->id);
        if (!old)
            say_placed(differ->diff, HOP_ADDED, after, object);
        else if ((!hop_equal(old, object) && say_differences(differ->diff, old, object)) ||
                 has_moved)
            mark(differ->diff, HOP_CHANGED, after->id, NULL, object);
    }
}

static gboolean is_reordered(const HopList *before, const HopList *after)
{
    g_auto(HopKeyed) old = hop_keyed_new(before), new = hop_keyed_new(after);
    return hop_keyed_is_reordered(&old, &new);
}

static void diff_layer(Differ *differ, const HopLayer *before, const HopLayer *after)
{
    HopDiff *diff = differ->diff;
    if (!before) {
        say(diff, after, _("added"));
    } else {
        int home = hop_home_of(differ->new.layer_homes, after->id);
        say_differences(diff, before, after);
        if (home != hop_home_of(differ->old.layer_homes, after->id))
            say_moved(differ, after, home);
        if (is_reordered(before->layers, after->layers))
            say(diff, after, _("its layers are in another order"));
        if (is_reordered(before->objects, after->objects))
            say(diff, after, _("its objects are in another order"));
    }
    diff_cells(diff, after, before ? before->cells : NULL, after->cells);
    diff_objects(differ, before, after);
}

static void diff_tilesets(HopDiff *diff, const GArray *matches)
{
    for (guint i = 0; i < matches->len; i++) {
        HopTileset **versions = g_array_index(matches, HopTilesetMatch, i).versions;
        const HopTileset *old = versions[HOP_BASE], *new = versions[HOP_THEIRS];
        if (!old || !new)
            say(diff, old ? old : new, old ? _("removed") : _("added"));
        else if (!*old->source || !*new->source) /* a file of its own has a history of its own */
            say_differences(diff, old, new);
    }
}

static void say_resize(HopDiff *diff, const HopMap *before, HopRect area)
{
    const int growth[] = {-area.x, -area.y, area.x + area.width - before->width,
                          area.y + area.height - before->height};
    const char *const sides[] = {_("left"), _("top"), _("right"), _("bottom")};
    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(growth); i++)
        if (growth[i])
            g_string_append_printf(text, "%s%s %+d", text->len ? ", " : "", sides[i], growth[i]);
    if (text->len)
        say(diff, before, _("resized from %dx%d to %dx%d (%s)"), before->width, before->height,
            area.width, area.height, text->str);
}

static void clear_mark(gpointer data)
{
    hop_unref(((HopDiffMark *)data)->cells);
    hop_unref(((HopDiffMark *)data)->object);
}

HopDiff *hop_diff_new(const HopMap *before, const HopMap *after)
{
    HopDiff *diff = g_new(HopDiff, 1);
    *diff = (HopDiff){g_ptr_array_new_with_free_func(g_free),
                      g_array_new(FALSE, FALSE, sizeof(HopDiffMark)), hop_node_copy(after)};
    g_array_set_clear_func(diff->marks, clear_mark);
    g_autoptr(HopMap) old = hop_node_copy(before), unchanged = hop_node_copy(before);
    HopMap *new = diff->map;
    g_autoptr(GArray) matches = hop_align_tilesets((HopMap *[]){old, unchanged, new});
    hop_align_layers(old, new);
    if (!new->infinite &&
        (old->infinite || old->width != new->width || old->height != new->height)) {
        HopRect area = hop_align_find_area(old, new);
        if (!old->infinite)
            say_resize(diff, before, area);
        hop_map_reframe(old, area);
        old->width = area.width, old->height = area.height;
    }
    say_differences(diff, old, new);
    diff_tilesets(diff, matches);

    Differ differ = {diff, hop_map_index_new(old), hop_map_index_new(new)};
    if (is_reordered(old->layers, new->layers))
        say(diff, new, _("its layers are in another order"));
    HOP_FOREACH_LAYER (placed, old) {
        if (!hop_by_id(differ.new.layers, placed->layer->id)) {
            say(diff, placed->layer, _("removed"));
            diff_cells(diff, placed->layer, placed->layer->cells, NULL);
            diff_objects(&differ, placed->layer, NULL);
        }
    }
    HOP_FOREACH_LAYER (placed, new)
        diff_layer(&differ, hop_by_id(differ.old.layers, placed->layer->id), placed->layer);
    hop_map_index_clear(&differ.old);
    hop_map_index_clear(&differ.new);
    return diff;
}

void hop_diff_free(HopDiff *diff)
{
    g_ptr_array_unref(diff->lines);
    g_array_unref(diff->marks);
    hop_unref(diff->map);
    g_free(diff);
}
