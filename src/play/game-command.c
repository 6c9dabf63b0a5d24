#include "play/game-command.h"

#include <math.h>

GStrv hop_game_command_expand(const char *command, const char *path, HopPoint place, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(command, NULL, &words, error))
        return NULL;
    g_autofree char *x = g_strdup_printf("%lld", (long long)floor(place.x));
    g_autofree char *y = g_strdup_printf("%lld", (long long)floor(place.y));
    const char letters[] = "fxy%", *const values[] = {path, x, y, "%"};
    gboolean has_places = FALSE;
    g_autoptr(GStrvBuilder) expanded = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (const char *at = *word; *at; at++) {
            const char *letter = *at == '%' && at[1] ? strchr(letters, at[1]) : NULL;
            if (letter) {
                g_string_append(text, values[letter - letters]);
                has_places |= *++at != '%';
            } else {
                g_string_append_c(text, *at);
            }
        }
        g_strv_builder_add(expanded, text->str);
    }
    if (!has_places)
        g_strv_builder_add_many(expanded, path, x, y, NULL);
    return g_strv_builder_end(expanded);
}
