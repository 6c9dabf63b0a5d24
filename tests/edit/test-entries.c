#include "edit/choices.h"
#include "edit/entry.h"
#include "edit/selection.h"
#include "model/custom-type.h"
#include "model/field.h"

static HopEditor *new_editor(void)
{
    g_autoptr(HopMap) map = hop_map_new();
    HopLayer *layer = hop_map_add_layer(map, HOP_LAYER_OBJECTS, "Things");
    for (int i = 0; i < 2; i++) {
        HopObject *object = hop_list_append(&layer->objects, hop_object_new());
        HOP_SET(object, rotation, 10 * i);
        HOP_SET_STRING(object, type, "Chest");
    }
    hop_map_assign_ids(map);

    HopCustomType *metal = hop_list_append(&map->project->types, hop_custom_type_new());
    HOP_SET_STRING(metal, name, "Metal");
    HOP_SET(metal, storage, HOP_STORED_AS_INDEX);
    hop_properties_set(&metal->properties, "gold", HOP_PROPERTY_STRING, "");
    hop_properties_set(&metal->properties, "iron", HOP_PROPERTY_STRING, "");
    HopCustomType *chest = hop_list_append(&map->project->types, hop_custom_type_new());
    HOP_SET_STRING(chest, name, "Chest");
    HOP_SET(chest, kind, HOP_CUSTOM_CLASS);
    hop_properties_set(&chest->properties, "coins", HOP_PROPERTY_INT, "5");

    HopEditor *editor = hop_editor_new(map);
    g_autoptr(HopIds) both = hop_ids_new((int[]){1, 2}, 2);
    hop_editor_select_objects(editor, both, HOP_REPLACE);
    return editor;
}

/* The last entry with this label, good until the next call. */
static const HopEntry *find(HopEditor *editor, const char *label)
{
    static GPtrArray *entries;
    g_clear_pointer(&entries, g_ptr_array_unref);
    entries = g_ptr_array_new_with_free_func((GDestroyNotify)hop_entry_free);
    g_autoptr(GPtrArray) records = hop_subject_list(editor, HOP_SUBJECT_OBJECTS);
    hop_entries_add_fields(entries, HOP_SUBJECT_OBJECTS, records);
    hop_entries_add_properties(entries, editor->map, HOP_SUBJECT_OBJECTS, records);
    for (guint i = entries->len; i--;)
        if (g_str_equal(((HopEntry *)entries->pdata[i])->label, label))
            return entries->pdata[i];
    return NULL;
}

static gboolean set(HopEditor *editor, const char *label, const char *text)
{
    return hop_entry_set(find(editor, label), editor, text, NULL, NULL);
}

static gboolean add(HopEditor *editor, const char *parent, const char *name, guint type)
{
    return hop_editor_add_property(editor, HOP_SUBJECT_OBJECTS,
                                   parent ? find(editor, parent) : NULL, name, type, NULL);
}

static const HopObject *second(HopEditor *editor)
{
    return hop_map_find_object(editor->map, 2, NULL);
}

static void test_a_field_is_set_on_all_in_one_step(void)
{
    g_autoptr(HopEditor) editor = new_editor();
    g_assert_true(find(editor, "Rotation")->is_mixed);
    g_assert_true(set(editor, "Rotation", "2,5"));
    g_assert_false(find(editor, "Rotation")->is_mixed);
    g_assert_cmpfloat(second(editor)->rotation, ==, 2.5);
    hop_editor_undo(editor);
    g_assert_false(hop_editor_is_modified(editor));
}

static void test_bad_values_change_nothing(void)
{
    g_autoptr(HopEditor) editor = new_editor();
    static const char *const cases[][2] = {{"Rotation", "ten"}, {"Rotation", "1,000"},
                                           {"Opacity", "2"},    {"Size", "-1"},
                                           {"coins", "1.5"},    {"coins", ""}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_false(set(editor, cases[i][0], cases[i][1]));
    g_assert_false(add(editor, NULL, "coins", HOP_PROPERTY_BOOL));
    g_assert_false(add(editor, NULL, "", HOP_PROPERTY_BOOL));
    g_assert_null(hop_editor_get_undo_label(editor));
}

static void test_an_inherited_value_can_be_overridden_with_zero(void)
{
    g_autoptr(HopEditor) editor = new_editor();
    g_assert_true(find(editor, "coins")->is_inherited);
    g_assert_true(set(editor, "coins", "0"));
    g_assert_cmpstr(hop_properties_get(second(editor)->properties, "coins"), ==, "0");
    hop_entry_remove(find(editor, "coins"), editor);
    g_assert_cmpstr(find(editor, "coins")->value, ==, "5");
    g_assert_false(hop_editor_is_modified(editor));
}

static void test_classes_and_enums_nest_in_a_list(void)
{
    g_autoptr(HopEditor) editor = new_editor();
    g_assert_true(add(editor, NULL, "loot", HOP_PROPERTY_LIST));
    g_assert_true(add(editor, "loot", "", HOP_PROPERTY_LIST + 1));
    g_assert_true(add(editor, "loot", "", HOP_PROPERTY_LIST + 2));
    g_assert_false(set(editor, "1", "wood"));
    g_assert_true(set(editor, "1", "iron"));
    g_assert_cmpstr(find(editor, "1")->value, ==, "iron");
    g_assert_true(set(editor, "coins", "7"));
    g_assert_true(hop_entry_rename(find(editor, "loot"), editor, "prizes", NULL));

    g_assert_cmpuint(hop_list_length(second(editor)->properties), ==, 1);
    const HopList *items = hop_properties_find(second(editor)->properties, "prizes")->properties;
    g_assert_cmpstr(((const HopProperty *)hop_list_get(items, 0))->value, ==, "1");
    g_assert_cmpstr(
        hop_properties_get(((const HopProperty *)hop_list_get(items, 1))->properties, "coins"), ==,
        "7");
}

static void test_a_link_names_an_object_that_exists(void)
{
    g_autoptr(HopEditor) editor = new_editor();
    g_assert_true(add(editor, NULL, "opens", HOP_PROPERTY_OBJECT));
    g_assert_false(set(editor, "opens", "9"));
    g_assert_true(set(editor, "opens", "1"));
}

static void test_a_decimal_comma_is_a_point_unless_in_doubt(void)
{
    const char *const cases[][2] = {{"3,5", "3.5"}, {"-,25", "-.25"}, {"1,000", "1,000"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *plain = hop_dup_typed_number(cases[i][0]);
        g_assert_cmpstr(plain, ==, cases[i][1]);
    }
}

static void test_every_choice_on_show_has_a_label(void)
{
    const HopSchema *const schemas[] = {&hop_map_schema, &hop_layer_schemas[HOP_LAYER_OBJECTS],
                                        &hop_text_schema, &hop_tileset_schema,
                                        &hop_wang_set_schema};
    for (gsize i = 0; i < G_N_ELEMENTS(schemas); i++)
        HOP_FOREACH_FIELD (field, schemas[i])
            for (int k = 0; field->label && field->choices && field->choices[k]; k++)
                g_assert_cmpstr(hop_choice_get_label(field->choices[k]), !=, field->choices[k]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/entries/many", test_a_field_is_set_on_all_in_one_step);
    g_test_add_func("/entries/bad-values", test_bad_values_change_nothing);
    g_test_add_func("/entries/inherited", test_an_inherited_value_can_be_overridden_with_zero);
    g_test_add_func("/entries/nested", test_classes_and_enums_nest_in_a_list);
    g_test_add_func("/entries/link", test_a_link_names_an_object_that_exists);
    g_test_add_func("/entries/comma", test_a_decimal_comma_is_a_point_unless_in_doubt);
    g_test_add_func("/entries/labels", test_every_choice_on_show_has_a_label);
    return g_test_run();
}
