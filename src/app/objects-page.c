#include "app/objects-page.h"

#include "edit/choices.h"
#include "edit/selection.h"
#include "model/error.h"
#include "model/object-geometry.h"

typedef struct {
    const HopLayer *layer;
    const HopObject *object;
} Found;

/* The page is its list's model too: rows are places in `found`, and the selection is the editor's.
 * So 50,000 objects cost an array, and no object of GTK's until they scroll into view. */
struct _HopObjectsPage {
    HopPanel parent;
    GtkEditable *search;
    GtkListView *list;
    GtkWidget *hint;
    HopMap *map; /* the snapshot that `found` points into */
    HopIds *selected;
    GArray *found;
};

static void init_list(GListModelInterface *list);
static void init_selection(GtkSelectionModelInterface *selection);
G_DEFINE_FINAL_TYPE_WITH_CODE(HopObjectsPage, hop_objects_page, HOP_TYPE_PANEL,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, init_list)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, init_selection))

static const Found *found_at(gpointer self, guint position)
{
    GArray *found = HOP_OBJECTS_PAGE(self)->found;
    return position < found->len ? &g_array_index(found, Found, position) : NULL;
}

static const char *name_of(const HopMap *map, const HopObject *object)
{
    const char *type = hop_object_get_type(map, object);
    return *object->name  ? object->name
           : *type        ? type
           : object->cell ? _("Tile")
                          : hop_choice_get_label(hop_shape_names[object->shape]);
}

static GType get_item_type(GListModel *list)
{
    return GTK_TYPE_STRING_OBJECT;
}

static guint get_n_items(GListModel *list)
{
    return HOP_OBJECTS_PAGE(list)->found->len;
}

static gpointer get_item(GListModel *list, guint position)
{
    const Found *found = found_at(list, position);
    g_autofree char *text =
        found ? g_strdup_printf("%s · %s · %d", name_of(HOP_OBJECTS_PAGE(list)->map, found->object),
                                found->layer->name, found->object->id)
              : NULL;
    return text ? gtk_string_object_new(text) : NULL;
}

static void init_list(GListModelInterface *list)
{
    list->get_item_type = get_item_type;
    list->get_n_items = get_n_items;
    list->get_item = get_item;
}

static gboolean is_selected(GtkSelectionModel *model, guint position)
{
    const Found *found = found_at(model, position);
    return found && hop_ids_contain(HOP_OBJECTS_PAGE(model)->selected, found->object->id);
}

static void go_to(HopObjectsPage *self, const Found *found)
{
    HopArea bounds = hop_object_bounds(self->map, found->object);
    HOP_FOREACH_LAYER (placed, self->map)
        if (placed->layer == found->layer)
            bounds = hop_area_move(bounds, placed->offset.x, placed->offset.y);
    HopPoint middle = {bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
    if (!hop_box_contains(hop_camera_visible(&hop_panel_get_editor(self)->camera),
                          hop_point_to_vec(middle)))
        hop_canvas_centre_on(hop_window_get_canvas(hop_panel_get_window(self)), middle);
}

static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    HopObjectsPage *self = HOP_OBJECTS_PAGE(model);
    HopEditor *editor = hop_panel_get_editor(self);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; editor && i < self->found->len; i++)
        if (gtk_bitset_contains(mask, i) ? gtk_bitset_contains(selected, i) : is_selected(model, i))
            g_array_append_val(ids, found_at(self, i)->object->id);
    g_autoptr(HopIds) chosen = hop_ids_of_array(ids);
    if (editor)
        hop_editor_select_objects(editor, chosen, HOP_REPLACE);
    if (editor && gtk_bitset_get_size(selected) == 1)
        go_to(self, found_at(self, gtk_bitset_get_minimum(selected)));
    return TRUE;
}

static void init_selection(GtkSelectionModelInterface *selection)
{
    selection->is_selected = is_selected;
    selection->set_selection = set_selection;
}

static void select_found(HopObjectsPage *self)
{
    gtk_selection_model_select_all(GTK_SELECTION_MODEL(self));
}

static gboolean matches(const HopMap *map, Found found, const char *wanted)
{
    char id[16];
    g_snprintf(id, sizeof id, "%d", found.object->id);
    return g_str_equal(id, wanted) || strcasestr(name_of(map, found.object), wanted) ||
           strcasestr(hop_object_get_type(map, found.object), wanted) ||
           strcasestr(found.layer->name, wanted);
}

static gboolean is_same_row(const Found *old, const Found *new)
{
    return old->object == new->object && old->layer->name == new->layer->name;
}

/* Tells the list of only the rows that differ, so that it stays where it was scrolled to. */
static void find_objects(HopObjectsPage *self, const HopMap *map)
{
    const char *wanted = gtk_editable_get_text(self->search);
    g_autoptr(HopMap) old_map = self->map;
    g_autoptr(GArray) old = self->found;
    self->map = hop_ref(map);
    self->found = g_array_new(FALSE, FALSE, sizeof(Found));
    HOP_FOREACH_LAYER (placed, map) {
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            Found found = {placed->layer, object};
            if (!*wanted || matches(map, found, wanted))
                g_array_append_val(self->found, found);
        }
    }
    guint from = 0, old_end = old->len, end = self->found->len;
    while (from < MIN(old_end, end) &&
           is_same_row(&g_array_index(old, Found, from), found_at(self, from)))
        from++;
    while (from < MIN(old_end, end) &&
           is_same_row(&g_array_index(old, Found, old_end - 1), found_at(self, end - 1)))
        old_end--, end--;
    if (from < MAX(old_end, end))
        g_list_model_items_changed(G_LIST_MODEL(self), from, old_end - from, end - from);
    gtk_widget_set_visible(self->hint, !self->found->len && !*wanted);
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopObjectsPage *self = HOP_OBJECTS_PAGE(panel);
    hop_replace(&self->selected, hop_ref(editor->objects));
    if (what & HOP_CHANGED_HISTORY)
        find_objects(self, editor->map);
    if (self->found->len)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, self->found->len);
    for (guint i = 0; hop_ids_length(self->selected) == 1 && what & HOP_CHANGED_SELECTION &&
                      i < self->found->len;
         i++)
        if (is_selected(GTK_SELECTION_MODEL(self), i))
            gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", i);
}

static void on_search_changed(HopObjectsPage *self)
{
    hop_panel_queue_update(self, HOP_CHANGED_HISTORY);
}

static void set_up_row(GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_INSCRIPTION, "text-overflow",
                                               GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE, "valign",
                                               GTK_ALIGN_CENTER, NULL));
}

static void bind_row(GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_inscription_set_text(GTK_INSCRIPTION(gtk_list_item_get_child(item)),
                             gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

/* The list holds its model, which is its own ancestor, only while it is in a window. */
static void root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(hop_objects_page_parent_class)->root(widget);
    gtk_list_view_set_model(HOP_OBJECTS_PAGE(widget)->list, GTK_SELECTION_MODEL(widget));
}

static void unroot(GtkWidget *widget)
{
    gtk_list_view_set_model(HOP_OBJECTS_PAGE(widget)->list, NULL);
    GTK_WIDGET_CLASS(hop_objects_page_parent_class)->unroot(widget);
}

static void finalize(GObject *object)
{
    HopObjectsPage *self = HOP_OBJECTS_PAGE(object);
    hop_unref(self->map);
    hop_unref(self->selected);
    g_array_unref(self->found);
    G_OBJECT_CLASS(hop_objects_page_parent_class)->finalize(object);
}

static void hop_objects_page_class_init(HopObjectsPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->root = root;
    widget_class->unroot = unroot;
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_HISTORY | HOP_CHANGED_SELECTION;
    HOP_PANEL_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("objects-page"));
    gtk_widget_class_bind_template_child(widget_class, HopObjectsPage, search);
    gtk_widget_class_bind_template_child(widget_class, HopObjectsPage, list);
    gtk_widget_class_bind_template_child(widget_class, HopObjectsPage, hint);
    gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
    gtk_widget_class_bind_template_callback(widget_class, select_found);
    gtk_widget_class_bind_template_callback(widget_class, set_up_row);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
}

static void hop_objects_page_init(HopObjectsPage *self)
{
    self->found = g_array_new(FALSE, FALSE, sizeof(Found));
    gtk_widget_init_template(GTK_WIDGET(self));
}
