/* Files in a scratch folder, for tests that load and save. All of these fail the test on an error.
 */
#pragma once

#include "formats/format.h"
#include "support/random-map.h"

#include <locale.h>

static inline void put_file(const char *folder, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(parent, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static inline void put_image(const char *folder, const char *name, int width, int height)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GdkPixbuf) pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, width, height);
    gdk_pixbuf_fill(pixels, 0x808080ff);
    g_assert_true(gdk_pixbuf_save(pixels, path, "png", NULL, NULL));
}

static inline char *dup_text(const char *folder, const char *name) /* NULL if there is no file */
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = hop_file_read(path, NULL);
    return bytes ? g_strdup(g_bytes_get_data(bytes, NULL)) : NULL;
}

static inline void assert_text(const char *folder, const char *name, const char *expected)
{
    g_autofree char *text = dup_text(folder, name);
    g_assert_cmpstr(text, ==, expected);
}

static inline void remove_file(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_assert_cmpint(remove(path), ==, 0);
}

static inline HopMap *load_map(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    HopMap *map = hop_load_map(path, NULL, &error);
    g_assert_no_error(error);
    return map;
}

static inline void save_map(const HopMap *map, const HopMap *before, const char *folder,
                            const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    hop_save_map(map, path, &(HopSave){.before = before}, &error);
    g_assert_no_error(error);
}

/* Decimal commas, until LC_NUMERIC is set again. FALSE, with the test skipped, if it cannot. */
static inline gboolean use_german_numbers(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "de_DE.ISO-8859-1", NULL);
    const char *command[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", path, NULL};
    g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                 NULL, NULL, NULL, NULL, NULL, NULL);
    g_setenv("LOCPATH", folder, TRUE);
    if (!setlocale(LC_NUMERIC, "de_DE.ISO-8859-1")) {
        g_test_skip("the locales package is not installed");
        return FALSE;
    }
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
    g_unsetenv("LOCPATH");
    return TRUE;
}
