#include "app/window.h"

#include "app/commands.h"
#include "app/parts.h"
#include "app/settings.h"
#include "app/widgets.h"
#include "model/error.h"

struct _HopWindow {
    AdwApplicationWindow parent;
    AdwWindowTitle *title;
    AdwTabView *tabs;
    AdwToastOverlay *toasts;
    GtkMenuButton *menu_button;
    GtkStack *stack, *side_stack;
    GtkSpinner *spinner;
    GtkPaned *side_bar;
    int loading, other_divide;
    gboolean shows_form;
};

G_DEFINE_FINAL_TYPE(HopWindow, hop_window, ADW_TYPE_APPLICATION_WINDOW)

static guint changed_signal, canvas_added_signal;

HopCanvas *hop_window_get_canvas(HopWindow *self)
{
    AdwTabPage *page = self->tabs ? adw_tab_view_get_selected_page(self->tabs) : NULL;
    return page ? HOP_CANVAS(adw_tab_page_get_child(page)) : NULL;
}

HopDocument *hop_window_get_document(HopWindow *self)
{
    HopCanvas *canvas = hop_window_get_canvas(self);
    return canvas ? hop_canvas_get_document(canvas) : NULL;
}

HopEditor *hop_window_get_editor(HopWindow *self)
{
    HopCanvas *canvas = hop_window_get_canvas(self);
    return canvas ? hop_canvas_get_editor(canvas) : NULL;
}

AdwTabView *hop_window_get_tabs(HopWindow *self)
{
    return self->tabs;
}

HopCanvas *hop_window_get_nth_canvas(HopWindow *self, int index)
{
    if (index >= adw_tab_view_get_n_pages(self->tabs))
        return NULL;
    return HOP_CANVAS(adw_tab_page_get_child(adw_tab_view_get_nth_page(self->tabs, index)));
}

static char *dup_short_folder(HopDocument *document)
{
    if (!hop_document_get_path(document))
        return g_strdup(_("Not saved yet"));
    const char *folder = hop_document_get_folder(document), *home = g_get_home_dir();
    gsize length = strlen(home);
    gboolean at_home = g_str_has_prefix(folder, home) && (!folder[length] || folder[length] == '/');
    g_autofree char *shortened =
        at_home ? g_strconcat("~", folder + length, NULL) : g_strdup(folder);
    return g_filename_display_name(shortened);
}

static void show_state(HopWindow *self)
{
    HopDocument *document = hop_window_get_document(self);
    const char *name =
        document ? adw_tab_page_get_title(adw_tab_view_get_selected_page(self->tabs)) : "Tilehop";
    g_autofree char *folder = document ? dup_short_folder(document) : g_strdup("");
    g_autofree char *title = document ? g_strdup_printf("%s – Tilehop", name) : g_strdup(name);
    adw_window_title_set_title(self->title, name);
    adw_window_title_set_subtitle(self->title, folder);
    gtk_window_set_title(GTK_WINDOW(self), title);

    gboolean busy = self->loading || (document && hop_document_is_saving(document));
    g_object_set(self->spinner, "spinning", busy, "opacity", busy ? 1.0 : 0.0, NULL);
    gtk_stack_set_visible_child_name(self->stack,
                                     document || self->loading ? "editing" : "welcome");
}

static void on_document_changed(HopCanvas *canvas, guint what)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(canvas));
    if (!root)
        return;
    HopWindow *self = HOP_WINDOW(root);
    if (what & (HOP_CHANGED_HISTORY | HOP_CHANGED_FILE)) {
        HopDocument *document = hop_canvas_get_document(canvas);
        gboolean modified = hop_editor_is_modified(hop_canvas_get_editor(canvas));
        g_autofree char *title =
            g_strconcat(modified ? "• " : "", hop_document_get_name(document), NULL);
        adw_tab_page_set_title(adw_tab_view_get_page(self->tabs, GTK_WIDGET(canvas)), title);
        show_state(self);
    }
    if (canvas == hop_window_get_canvas(self))
        g_signal_emit(self, changed_signal, 0, what);
}

static void on_tab_selected(HopWindow *self)
{
    if (gtk_widget_in_destruction(GTK_WIDGET(self)))
        return;
    show_state(self);
    g_signal_emit(self, changed_signal, 0, HOP_CHANGED_ALL);
    if (hop_window_get_canvas(self))
        gtk_widget_grab_focus(GTK_WIDGET(hop_window_get_canvas(self)));
}

void hop_window_add_document(HopWindow *self, HopDocument *document)
{
    HopCanvas *canvas = hop_canvas_new(document);
    g_signal_emit(self, canvas_added_signal, 0, canvas);
    AdwTabPage *page = adw_tab_view_append(self->tabs, GTK_WIDGET(canvas));
    g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), canvas,
                            G_CONNECT_SWAPPED);
    on_document_changed(canvas, HOP_CHANGED_FILE);
    adw_tab_view_set_selected_page(self->tabs, page);
}

void hop_window_hold_loading(HopWindow *self, int by)
{
    self->loading += by;
    show_state(self);
}

AdwToast *hop_window_toast(HopWindow *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *markup = g_markup_escape_text(text, -1);
    AdwToast *toast =
        g_object_new(ADW_TYPE_TOAST, "title", markup, "priority", ADW_TOAST_PRIORITY_HIGH, NULL);
    adw_toast_overlay_add_toast(self->toasts, toast);
    return toast;
}

gboolean hop_window_shows_toast(HopWindow *self)
{
    GtkWidget *overlay = GTK_WIDGET(self->toasts);
    return gtk_widget_get_first_child(overlay) != gtk_widget_get_last_child(overlay);
}

void hop_window_show_panel(HopWindow *self, const char *name)
{
    gtk_stack_set_visible_child_name(self->side_stack, name);
    gtk_widget_child_focus(gtk_stack_get_visible_child(self->side_stack), GTK_DIR_TAB_FORWARD);
}

/* Lists leave most of the side bar to the palette, and forms take it. */
static void share_side_bar(HopWindow *self, gboolean is_form)
{
    int height = gtk_widget_get_height(GTK_WIDGET(self->side_bar));
    if (is_form == self->shows_form || !height)
        return;
    int other = self->other_divide ? self->other_divide : height * 2 / 3;
    self->other_divide = gtk_paned_get_position(self->side_bar);
    self->shows_form = is_form;
    gtk_paned_set_position(self->side_bar, other);
}

static void on_side_page_shown(HopWindow *self)
{
    AdwBin *bin = ADW_BIN(gtk_stack_get_visible_child(self->side_stack));
    if (!bin || gtk_widget_in_destruction(GTK_WIDGET(self)))
        return;
    const HopSidePage *page = g_object_get_data(G_OBJECT(bin), "page");
    if (!adw_bin_get_child(bin))
        adw_bin_set_child(bin, g_object_new(page->get_type(), NULL));
    share_side_bar(self, page->is_form);
}

static void unrealize(GtkWidget *widget)
{
    int width, height;
    gtk_window_get_default_size(GTK_WINDOW(widget), &width, &height);
    g_settings_set(hop_get_settings(), "window", "(iib)", width, height,
                   gtk_window_is_maximized(GTK_WINDOW(widget)));
    GTK_WIDGET_CLASS(hop_window_parent_class)->unrealize(widget);
}

static void on_first_painted(GtkWindow *window, GdkFrameClock *clock)
{
    g_signal_handlers_disconnect_by_func(clock, on_first_painted, window);
    gtk_window_maximize(window);
}

/* Weston, which WSL uses too, disconnects a program whose window is maximised before it shows. */
static void start_maximized(GtkWidget *window)
{
    if (!hop_widget_is_on_wayland(window)) {
        gtk_window_maximize(GTK_WINDOW(window));
        return;
    }
    gtk_widget_realize(window);
    g_signal_connect_object(gtk_widget_get_frame_clock(window), "after-paint",
                            G_CALLBACK(on_first_painted), window, G_CONNECT_SWAPPED);
}

HopWindow *hop_window_new(GtkApplication *application)
{
    int width, height;
    gboolean maximized;
    g_settings_get(hop_get_settings(), "window", "(iib)", &width, &height, &maximized);
    HopWindow *self = g_object_new(HOP_TYPE_WINDOW, "application", application, "default-width",
                                   width, "default-height", height, NULL);
    hop_parts_install(self);
    show_state(self);
    if (maximized)
        start_maximized(GTK_WIDGET(self));
    return self;
}

static void hop_window_class_init(HopWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->unrealize = unrealize;
    changed_signal = g_signal_new("changed", HOP_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
    canvas_added_signal = g_signal_new("canvas-added", HOP_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, HOP_TYPE_CANVAS);

    hop_parts_register_widgets();
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("window"));
    gtk_widget_class_bind_template_child(widget_class, HopWindow, title);
    gtk_widget_class_bind_template_child(widget_class, HopWindow, tabs);
    gtk_widget_class_bind_template_child(widget_class, HopWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, HopWindow, menu_button);
    gtk_widget_class_bind_template_child(widget_class, HopWindow, stack);
    gtk_widget_class_bind_template_child(widget_class, HopWindow, side_stack);
    gtk_widget_class_bind_template_child(widget_class, HopWindow, side_bar);
    gtk_widget_class_bind_template_child(widget_class, HopWindow, spinner);
    gtk_widget_class_bind_template_child_full(widget_class, "play_button", FALSE, 0);
    gtk_widget_class_bind_template_callback(widget_class, on_tab_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_side_page_shown);
}

static void hop_window_init(HopWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    hop_finish_typing_first(GTK_WINDOW(self));
    hop_menu_button_set_commands(self->menu_button, NULL);
    for (const HopSidePage *page = hop_side_pages; page->name; page++) {
        GtkWidget *bin = adw_bin_new();
        g_object_set_data(G_OBJECT(bin), "page", (gpointer)page);
        gtk_stack_add_titled(self->side_stack, bin, page->name, _(page->title));
    }
}
