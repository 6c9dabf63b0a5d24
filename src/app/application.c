#include "app/application.h"

#include "app/easel.h"
#include "app/file-actions.h"
#include "app/session.h"
#include "app/settings.h"
#include "app/state-folder.h"
#include "model/error.h"
#include "model/path.h"

#include <stdio.h>

typedef struct {
    char **files;
    HopMap *map;
    GPtrArray *own_variables;
    HopWindow *window;
} Start;

static void set_unless_chosen(Start *start, const char *name, const char *value)
{
    if (!g_getenv(name) && g_setenv(name, value, FALSE))
        g_ptr_array_add(start->own_variables, (char *)name);
}

/* The canvas is made of cairo surfaces, which GTK's cairo renderer shows many times faster than its
 * GL one. Setting up GL all the same would cost a third of the start and half the memory. */
static void choose_renderer(Start *start)
{
    if (g_getenv("GSK_RENDERER"))
        return;
    set_unless_chosen(start, "GSK_RENDERER", "cairo");
    if (gtk_check_version(4, 16, 0))
        set_unless_chosen(start, "GDK_DEBUG", "gl-disable");
    else
        set_unless_chosen(start, "GDK_DISABLE", "gl");
}

/* GTK would read its own theme only for libadwaita to replace it. While GTK_THEME is set it reads
 * that one instead, but then libadwaita holds back its own. */
static void start_adwaita(gboolean skips_theme)
{
    gtk_settings_get_default();
    if (skips_theme)
        g_unsetenv("GTK_THEME");
    adw_init();
}

static void load_icon(GTask *task, gpointer theme, gpointer data, GCancellable *cancellable)
{
    g_object_unref(gtk_icon_theme_lookup_icon(theme, "hop-brush-symbolic", NULL, 16, 1,
                                              GTK_TEXT_DIR_LTR, GTK_ICON_LOOKUP_PRELOAD));
}

/* The first icon takes the theme's index and the SVG loader with it, which the other core can read
 * while the window is built. */
static void load_first_icon(void)
{
    g_autoptr(GTask) task =
        g_task_new(gtk_icon_theme_get_for_display(gdk_display_get_default()), NULL, NULL, NULL);
    g_task_run_in_thread(task, load_icon);
}

static void follow_color_scheme(GSettings *settings)
{
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       g_settings_get_enum(settings, "color-scheme"));
}

/* Under X11 this draws the icon at several sizes, which can wait until the level is on show. */
static gboolean set_icon(gpointer data)
{
    gtk_window_set_default_icon_name(HOP_APP_ID);
    return G_SOURCE_REMOVE;
}

static void on_activate(GtkApplication *application, Start *start)
{
    load_first_icon();
    g_idle_add_full(G_PRIORITY_LOW, set_icon, NULL, NULL);
    g_signal_connect(hop_get_settings(), "changed::color-scheme", G_CALLBACK(follow_color_scheme),
                     NULL);
    follow_color_scheme(hop_get_settings());

    g_set_weak_pointer(&start->window, hop_window_new(application));
    if (start->map) {
        g_autofree char *path = hop_path_absolute(start->files[0]);
        g_autoptr(HopDocument) document = hop_document_new_copy(start->map, path);
        hop_window_add_document(start->window, document);
        g_action_group_activate_action(G_ACTION_GROUP(start->window), "play", NULL);
    } else {
        hop_session_resume(start->window, !*start->files);
    }
    for (char **file = start->files; !start->map && *file; file++)
        hop_window_hold_loading(start->window, 1);
    gtk_window_present(GTK_WINDOW(start->window));

    /* GTK has read them by now, and programs that Tilehop starts must not. */
    for (guint i = 0; i < start->own_variables->len; i++)
        g_unsetenv(start->own_variables->pdata[i]);
}

static void on_loaded(GObject *source, GAsyncResult *result, gpointer data)
{
    Start *start = data;
    if (start->window)
        hop_window_finish_opening(start->window, result);
}

int hop_application_run(char **files, HopMap *map)
{
    g_autoptr(GPtrArray) own_variables = g_ptr_array_new();
    Start start = {files, map, own_variables};
    choose_renderer(&start);
    gboolean skips_theme = !g_getenv("GTK_THEME") && g_setenv("GTK_THEME", "Empty", FALSE);

    /* Files are read on the other core while GTK starts. */
    if (!map)
        hop_document_load_all_async(files, on_loaded, &start);
    if (!gtk_init_check()) {
        fprintf(stderr, "tilehop: %s\n",
                _("there is no display for the window; “tilehop --help” lists what needs none"));
        return 2;
    }
    start_adwaita(skips_theme);
    g_set_application_name("Tilehop");
    g_autoptr(AdwApplication) application =
        adw_application_new(HOP_APP_ID, G_APPLICATION_NON_UNIQUE);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), &start);
    int status = g_application_run(G_APPLICATION(application), 0, NULL);
    g_clear_weak_pointer(&start.window);
    hop_state_finish();
    hop_easel_wait_for_all();
    return status;
}
