#include "formats/level/origin.h"

#include "model/error.h"
#include "model/file.h"

static void release(HopNode *node)
{
    HopLevelOrigin *origin = (HopLevelOrigin *)node;
    g_hash_table_unref(origin->layers);
    g_hash_table_unref(origin->labels);
}

static const HopNodeType origin_type = {.release = release};

HopLevelOrigin *hop_level_origin_new(void)
{
    HopLevelOrigin *origin = hop_node_new(&origin_type, sizeof(HopLevelOrigin));
    origin->layers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hop_keys_free);
    origin->labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return origin;
}

const HopLevelOrigin *hop_map_get_level_origin(const HopMap *map)
{
    return map->origin && map->origin->type == &origin_type ? (HopLevelOrigin *)map->origin : NULL;
}

static void free_key(gpointer data)
{
    HopKey *key = data;
    g_free(key->label);
    g_clear_pointer(&key->comments, g_ptr_array_unref);
    g_free(key);
}

HopKeys *hop_keys_new(void)
{
    HopKeys *keys = g_new(HopKeys, 1);
    keys->keys = g_ptr_array_new_with_free_func(free_key);
    keys->comments = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    return keys;
}

void hop_keys_free(HopKeys *keys)
{
    g_ptr_array_unref(keys->keys);
    g_hash_table_unref(keys->comments);
    g_free(keys);
}

GPtrArray *hop_scanner_dup_comments(const HopScanner *scanner)
{
    return scanner->comments->len
               ? g_ptr_array_copy(scanner->comments, (GCopyFunc)(void *)g_strdup, NULL)
               : NULL;
}

static gboolean is_symbol(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL) || g_utf8_strlen(text, -1) > HOP_MAX_SYMBOL_WIDTH)
        return FALSE;
    for (const char *at = text; *at; at++)
        if (*at == ' ' || *at == '|' || g_ascii_iscntrl(*at))
            return FALSE;
    return text[strspn(text, ".")] != '\0';
}

HopKey *hop_keys_scan(HopKeys *keys, HopScanner *scanner)
{
    if (!hop_scanner_split(scanner))
        return NULL;
    const HopWord *symbol = hop_scanner_take(scanner, NULL),
                  *gid = hop_scanner_take(scanner, "gid");
    const HopWord *label = gid ? NULL : hop_scanner_take(scanner, NULL);
    const HopWord *tile = gid ? gid : hop_scanner_take(scanner, NULL);
    HopKey key = {.index = -1};
    if (!symbol || !tile) {
        hop_scanner_fail(scanner, scanner->stop,
                         _("a key needs a symbol, a tileset and a tile, as in: key G meadow 0,0"));
    } else if (!is_symbol(symbol->text)) {
        hop_scanner_fail(
            scanner, symbol->at,
            _("a symbol is 1 to 3 characters, without a space or |, and not just dots"));
    } else if (hop_tile_name_parse(scanner, tile, &key.tile) &&
               hop_flips_parse(scanner, hop_scanner_take(scanner, "flip"), &key.flags)) {
        g_strlcpy(key.symbol, symbol->text, sizeof key.symbol);
        key.label = label ? g_strdup(label->text) : NULL;
        key.comments = hop_scanner_dup_comments(scanner);
        HopKey *added = g_memdup2(&key, sizeof key);
        g_ptr_array_add(keys->keys, added);
        return added;
    }
    return NULL;
}

GHashTable *hop_level_scan_keys(const char *path)
{
    GHashTable *layers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)hop_keys_free);
    g_autoptr(GBytes) bytes = path ? hop_file_read(path, NULL) : NULL;
    if (!bytes || !g_bytes_get_size(bytes))
        return layers;
    g_auto(HopScanner) scanner;
    hop_scanner_init(&scanner, path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL);
    for (HopKeys *keys = NULL; scanner.start; hop_scanner_advance(&scanner)) {
        if (hop_scanner_is_at(&scanner, "layer")) {
            if (!hop_scanner_split(&scanner))
                break;
            const HopWord *name = hop_scanner_take(&scanner, NULL);
            keys = hop_keys_new();
            g_hash_table_insert(layers, g_strdup(name ? name->text : ""), keys);
        } else if (keys && hop_scanner_is_at(&scanner, "key") && !hop_keys_scan(keys, &scanner)) {
            break;
        }
    }
    return layers;
}
