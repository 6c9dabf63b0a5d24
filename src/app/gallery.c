#include "app/gallery.h"

#include "app/file-actions.h"
#include "app/new-level.h"
#include "app/places.h"
#include "app/settings.h"
#include "app/thumbnail.h"
#include "formats/level-list.h"
#include "formats/project-file.h"
#include "model/error.h"
#include "model/path.h"

#define CARD_WIDTH 200
#define CARD_HEIGHT 112
#define MAX_RECENT 8

struct _HopGallery {
    AdwBin parent;
};

G_DEFINE_FINAL_TYPE(HopGallery, hop_gallery, ADW_TYPE_BIN)

static void on_card_clicked(GtkButton *card, gpointer is_sample)
{
    GtkWindow *root = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(card)));
    HopWindow *window = HOP_WINDOW(HOP_IS_WINDOW(root) ? root : gtk_window_get_transient_for(root));
    g_autofree char *path = g_strdup(g_object_get_data(G_OBJECT(card), "path"));
    if (!HOP_IS_WINDOW(root))
        gtk_window_destroy(root);
    if (is_sample)
        hop_window_open_starter(window, path);
    else
        hop_window_open(window, path, 0);
}

static GdkTexture *to_texture(cairo_surface_t *surface)
{
    int height = cairo_image_surface_get_height(surface),
        stride = cairo_image_surface_get_stride(surface);
    cairo_surface_flush(surface);
    g_autoptr(GBytes) pixels =
        g_bytes_new(cairo_image_surface_get_data(surface), (gsize)stride * height);
    return gdk_memory_texture_new(cairo_image_surface_get_width(surface), height,
                                  GDK_MEMORY_DEFAULT, pixels, stride);
}

static void on_drawn(GtkWidget *picture, cairo_surface_t *surface)
{
    g_autoptr(GdkTexture) texture = surface ? to_texture(surface) : NULL;
    gtk_picture_set_paintable(GTK_PICTURE(picture), GDK_PAINTABLE(texture));
}

static void add_card(GtkFlowBox *box, const char *path, gboolean is_sample)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(HOP_UI("gallery-card"));
    GObject *card = gtk_builder_get_object(builder, "card");
    g_autofree char *name = is_sample ? g_strdelimit(hop_path_dup_stem(path), "-", ' ')
                                      : g_filename_display_basename(path);
    g_autofree char *whole = g_filename_display_name(path);
    if (is_sample)
        *name = g_ascii_toupper(*name);
    g_object_set(gtk_builder_get_object(builder, "name"), "label", name, NULL);
    hop_widget_describe(card, is_sample ? name : whole, NULL);
    g_object_set_data_full(card, "path", g_strdup(path), g_free);
    g_signal_connect(card, "clicked", G_CALLBACK(on_card_clicked), GINT_TO_POINTER(is_sample));
    gtk_flow_box_append(
        box, g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", card, "focusable", FALSE, NULL));
    /* Tall enough to fill the card, which shows the middle of a long level. */
    hop_draw_thumbnail(gtk_builder_get_object(builder, "picture"), NULL, path, 8 * CARD_WIDTH,
                       2 * CARD_HEIGHT, on_drawn);
}

static void add_samples(GtkFlowBox *box, const char *below)
{
    g_autofree char *data = hop_dup_data_folder(),
                    *folder = g_build_filename(data, "maps", below, NULL);
    g_auto(GStrv) paths = hop_list_levels(folder, FALSE, NULL);
    for (char **path = paths; *path; path++)
        add_card(box, *path, TRUE);
}

/* It is filled each time that it comes into sight, and so costs nothing at the start. */
static void map(GtkWidget *widget)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(HOP_UI("gallery"));
    g_auto(GStrv) recent = hop_recent_list();
    int count = 0;
    for (char **path = recent; *path && count < MAX_RECENT; path++) {
        if (g_file_test(*path, G_FILE_TEST_IS_REGULAR)) {
            add_card(GTK_FLOW_BOX(gtk_builder_get_object(builder, "recent")), *path, FALSE);
            count++;
        }
    }
    add_samples(GTK_FLOW_BOX(gtk_builder_get_object(builder, "samples")), NULL);
    add_samples(GTK_FLOW_BOX(gtk_builder_get_object(builder, "samples")), "examples");
    g_object_set(gtk_builder_get_object(builder, "recent_part"), "visible", count > 0, NULL);
    g_object_set(gtk_builder_get_object(builder, "greeting"), "visible",
                 HOP_IS_WINDOW(gtk_widget_get_root(widget)), NULL);
    adw_bin_set_child(ADW_BIN(widget), GTK_WIDGET(gtk_builder_get_object(builder, "page")));
    GTK_WIDGET_CLASS(hop_gallery_parent_class)->map(widget);
}

static void hop_gallery_class_init(HopGalleryClass *class)
{
    GTK_WIDGET_CLASS(class)->map = map;
}

static void hop_gallery_init(HopGallery *self)
{
}

static void show_dialog(HopWindow *window, HopEditor *editor, int parameter)
{
    gtk_window_present(hop_dialog_new(window, _("Recent and Samples"),
                                      g_object_new(HOP_TYPE_GALLERY, "vexpand", TRUE, NULL), 960,
                                      580));
}

static const HopAction actions[] = {{"welcome", show_dialog}, {0}};

void hop_gallery_install(HopWindow *window)
{
    hop_window_add_actions(window, actions);
}
